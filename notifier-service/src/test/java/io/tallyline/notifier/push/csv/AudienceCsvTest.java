package io.tallyline.notifier.push.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.tallyline.events.InvalidField;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AudienceCsvTest {
    private static final List<String> IDS = List.of("007", "7", "9007199254740993");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "007\n7\n9007199254740993",
                "\uFEFFuser_id\r\n007\r\n\r\n7\r\n   \r\n9007199254740993\r\n",
                "\uFEFFUser ID;;\r\n007;;\r\n;;\r\n7;;\r\n9007199254740993;;\r\n",
                "id\r007\r7\r9007199254740993\r",
                "sep=;\n\"userId\"\n\"007\"\n 7\u00A0\n=\"9007199254740993\"\n",
                "Spring sale, all regions\n# Exported: 2027-01-01\n\nuser_id\n007\n7\nuser_id\n9007199254740993\n",
                "```csv\n,user_id\n,007\n,7\n,9007199254740993\n```\n"
            })
    void oneColumnNeedsNoName(String csv) throws IOException {
        assertThat(read(csv, null)).isEqualTo(IDS);
    }

    @Test
    void joinedExportsOfDevicesGiveNoDeviceForTheSecondHeader() throws IOException {
        List<String> users = new ArrayList<>();
        var csv = new ByteArrayInputStream("userId,token\n1,a\nuserId,token\n2,b\n".getBytes(UTF_8));

        assertThat(DeviceCsv.read(csv, (user, _, _, _) -> users.add(user))).isEqualTo(2);
        assertThat(users).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,user_id\nAnn,007\n\"Lee, Bo\",7\n\"two\nlines\",9007199254740993\n",
                "\uFEFFName;User ID;Sum\r\nAnn;007;1,5\r\n;;\r\nLee, Bo, Jr;7;2,5\r\n\r\n김;9007199254740993;3\r\n",
                "name,user_id\n```Ann,007\nTotal,7\nTotal Wines,9007199254740993\n",
                "USERID \tname\n007\ta, b\n7\ta; b\n9007199254740993\n",
                "Report,,\nValues,,\nname, user_id,\n\"Ann\", \"007\",\nBo, 7,\nNobody,,\nCy, 9007199254740993,\n"
            })
    void theNamedColumnIsReadHoweverTheFileWasSaved(String csv) throws IOException {
        assertThat(read(csv, "user_id")).isEqualTo(IDS);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments(
                        "user_id\n1\n\n1.23E+15\n",
                        null,
                        "row 4: a spreadsheet turned the id into scientific notation"),
                arguments(
                        "user_id\n1\n1,23E+15\n", null, "row 3: a spreadsheet turned the id into scientific notation"),
                arguments("id;x\n1E+15;a\n", "id", "row 2: a spreadsheet turned the id into scientific notation"),
                arguments("user_id\n\"1,234\"\n", null, "row 2: a spreadsheet formatted the id as a number"),
                arguments("user_id\n1234.0\n", null, "row 2: a spreadsheet formatted the id as a number"),
                arguments("user_id\n1\n#N/A\n", null, "row 3: #N/A is a spreadsheet's error value"),
                arguments("id,n\n1,1\nTotal,1\n", "id", "row 3: \"Total\" looks like a row of totals"),
                arguments("name,id\nAnn,17\nTotal,1\n", "id", "row 3: \"Total\" looks like a row of totals"),
                arguments("user_id;name\n1;Ann\n", null, "row 1 has several columns, [user_id, name]"),
                arguments("1\tAnn\n2\tBo\n", null, "row 1 has several columns"),
                arguments("1\n".repeat(500) + "2;Ann\n", null, "row 501: it holds a separator"),
                arguments("user_id,name\n1,Ann\n", "usr", "no column is named \"usr\"; row 1 has [user_id, name]"),
                arguments("user_id,User ID\n1,2\n", "user_id", "could each be meant"),
                arguments("name,id\nLee, Bo,7\n", "id", "row 2: it has 3 cells, but row 1 has 2"),
                arguments("회원번호\n1\n2\n", null, "row 1: [회원번호] does not look like the ids below it"),
                arguments("alice\nid\nbob\n", null, "row 2: [id] has rows above it"),
                arguments("id\n1\n\"2\n3\n", null, "row 3: a quote is not closed"),
                arguments("id\n1\n\"" + "2\n".repeat(1_000_000) + "\"\n", null, "row 3: a quote is not closed"),
                arguments("id\n" + "1".repeat(256), null, "row 2: a user id has at most 255 bytes"),
                arguments("user_id\n", null, "holds no user ids"),
                arguments("", null, "holds no user ids"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("faults")
    void aDamagedOrAmbiguousFileIsRefusedWithTheCause(String csv, String column, String cause) {
        assertThatThrownBy(() -> read(csv, column))
                .isInstanceOf(InvalidField.class)
                .hasMessageContaining(cause);
    }

    @Test
    void idsThatOnlyResembleDamageOrHeadingsAreKept() throws IOException {
        assertThat(read("alice\nuser\n12e45\nauth0|1\n1.5\nbob\n", null))
                .containsExactly("alice", "user", "12e45", "auth0|1", "1.5", "bob");
    }

    @Test
    void theCallerCanSayThatThereIsNoHeader() throws IOException {
        List<String> ids = new ArrayList<>();
        AudienceCsv.read(new ByteArrayInputStream("admin\n1\n".getBytes(UTF_8)), null, false, ids::add);
        assertThat(ids).containsExactly("admin", "1");
    }

    @Test
    void anotherEncodingMattersOnlyWhereItTouchesAnId() throws IOException {
        assertThat(read("id,name\n1,Zoë\n".getBytes(ISO_8859_1), "id")).containsExactly("1");
        assertThatThrownBy(() -> read("id\nzoë\n".getBytes(ISO_8859_1), "id")).hasMessageContaining("CSV UTF-8");
        assertThatThrownBy(() -> read("id\n1\n".getBytes(UTF_16), "id")).hasMessageContaining("CSV UTF-8");
    }

    private static List<String> read(String csv, String column) throws IOException {
        return read(csv.getBytes(UTF_8), column);
    }

    private static List<String> read(byte[] csv, String column) throws IOException {
        List<String> ids = new ArrayList<>();
        AudienceCsv.read(new ByteArrayInputStream(csv), column, true, ids::add);
        return ids;
    }
}
