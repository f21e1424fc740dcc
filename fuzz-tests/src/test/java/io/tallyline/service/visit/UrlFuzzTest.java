package io.tallyline.service.visit;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.DictionaryEntries;
import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import io.tallyline.events.InvalidField;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.ValueSource;

class UrlFuzzTest {
    @DictionaryEntries({"www.", "xn--", "0x", "%2e", "%2F", "%25", "%C2", "%80", "%CC%B8", "/../", "utm_", "::", ":443"
    })
    @ValueSource(
            strings = {
                "http://www.example.com/Blog/a-post/",
                "HTTP://user:pw@WWW.Example.COM:80/a/./b/%2E%2e/c\\d?b=2&utm_id=x&a=%20+#/route?x=1",
                "예시.faß.example:8080/%EA%B8%80/%b1%db/e\u0301/%E2%80%AE#!글",
                "https://[2001:DB8::1.2.3.4]:8443//",
                "//0x7f.01.1./100%"
            })
    @Timeout(20)
    @FuzzTest
    void aUrlIsRefusedOrHasOneSafeSpelling(@NotNull String url) {
        PageUrl shortCut = PlainUrls.read(url);
        PageUrl page;
        try {
            page = normal(url);
        } catch (InvalidField refusal) {
            assertThat(refusal.field()).isEqualTo("url");
            assertThat(shortCut).as("the short cut").isNull();
            return;
        }
        assertThat(normal(page.text())).as("its own normal form").isEqualTo(page);
        assertThat(PageUrl.ofNormal(page.text())).isEqualTo(page);
        assertThat(shortCut).as("the short cut").isIn(null, page);
        assertThat(page.path()).startsWith("/");
        assertThat(page.path().codePoints().filter(UrlFuzzTest::isUnsafeInALink).toArray())
                .isEmpty();
        assertThat(page.site().chars().allMatch(c -> c > ' ' && c < 0x7f && !Character.isUpperCase(c)))
                .as(page.site())
                .isTrue();
        assertThat(NormalForm.site("site", page.site())).isEqualTo(page.site());
    }

    private static boolean isUnsafeInALink(int c) {
        return Character.isISOControl(c) || Character.isSpaceChar(c) || "\"<>\\".indexOf(c) >= 0;
    }

    private static PageUrl normal(String url) {
        return NormalForm.of(url, _ -> Parameters.USUAL);
    }
}
