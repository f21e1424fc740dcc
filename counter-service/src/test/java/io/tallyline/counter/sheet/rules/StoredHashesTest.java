package io.tallyline.counter.sheet.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Stored keys, ids and visitor counts rest on these values, so a release of hash4j that changes one cannot be taken. */
class StoredHashesTest {
    @Test
    void theHashesAreFixed() {
        assertThat(digest(Hashing.xxh3_64()::hashBytesToLong)).isEqualTo(4943950755673250907L);
        assertThat(digest(Hashing.komihash5_0()::hashBytesToLong)).isEqualTo(-5792822236399884222L);
        assertThat(digest(bytes -> {
                    HashValue128 hash = Hashing.xxh3_128(7).hashBytesTo128Bits(bytes);
                    return hash.getMostSignificantBits() ^ hash.getLeastSignificantBits();
                }))
                .isEqualTo(-7771571855698810733L);
    }

    @Test
    void theRegistersOfASketchAreFixed() {
        UltraLogLog registers = UltraLogLog.create(14);
        LongStream.range(0, 50_000)
                .map(Hashing.komihash5_0()::hashLongToLong)
                .forEach(hash -> registers.addToken(UltraLogLog.computeToken(hash)));

        assertThat(Arrays.hashCode(registers.getState())).isEqualTo(-1635119375);
    }

    /** Over every length up to 300, since short and long inputs are hashed in different ways. */
    private static long digest(ToLongFunction<byte[]> hasher) {
        byte[] text = "example.com/곡".repeat(20).getBytes(UTF_8);
        return IntStream.rangeClosed(0, text.length)
                .mapToLong(length -> hasher.applyAsLong(Arrays.copyOf(text, length)))
                .reduce(0, (digest, hash) -> 31 * digest + hash);
    }
}
