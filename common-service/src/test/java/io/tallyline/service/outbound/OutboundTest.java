package io.tallyline.service.outbound;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutboundTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text/plain; charset=EUC-KR          | EUC-KR
            text/plain; Charset="euc-kr"        | EUC-KR
            text/plain; charset=EUC-KR; other=1 | EUC-KR
            text/plain                          | UTF-8
            text/plain; charset=unheard-of      | UTF-8
            text/plain; charset=                | UTF-8
            """)
    void aReplyIsReadInTheCharsetThatItNames(String type, Charset charset) {
        var headers = HttpHeaders.of(Map.of("Content-Type", List.of(type)), (_, _) -> true);

        assertThat(new Outbound.Reply(200, headers, "곡".getBytes(charset)).text())
                .isEqualTo("곡");
    }
}
