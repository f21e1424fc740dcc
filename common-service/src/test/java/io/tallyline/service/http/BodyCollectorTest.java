package io.tallyline.service.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BodyCollectorTest {
    @Test
    void ninetySixMibMayArriveAtOnceAndNotOneByteMore() {
        AtomicLong held = new AtomicLong();
        ByteBuf largest = Unpooled.wrappedBuffer(new byte[8 << 20]);
        List<BodyCollector> arriving =
                Stream.generate(() -> new BodyCollector(held)).limit(12).toList();
        BodyCollector late = new BodyCollector(held);

        arriving.forEach(body -> body.add(largest));

        assertThatThrownBy(() -> late.add(largest.slice(0, 1))).hasMessageContaining("Too many large requests");
        late.take();
        arriving.forEach(BodyCollector::take);
        assertThat(held).hasValue(0);
    }
}
