package io.tallyline.counter;

import io.tallyline.counter.live.LiveSheets;
import io.tallyline.counter.owner.VisitCounter;
import io.tallyline.counter.page.rules.Identity;
import io.tallyline.processing.Stores;
import io.tallyline.processing.owner.Processor;
import io.tallyline.processing.redis.Redis;
import io.tallyline.service.Loop;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.log.Stream;
import io.tallyline.service.visit.Hours;
import io.tallyline.service.visit.Sites;
import io.tallyline.service.visit.VisitEvent;
import java.time.Clock;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.task.VirtualThreadTaskExecutor;

@Configuration(proxyBeanMethods = false)
class CounterParts {
    @Bean
    Tables visitTables(Stores stores) {
        return Tables.in(stores.of(Stream.VISITS).database());
    }

    @Bean
    LiveSheets liveSheets(Redis redis, Tables tables, Clock clock) {
        return new LiveSheets(redis, tables.sheets(), clock, new VirtualThreadTaskExecutor("live-sheet-"));
    }

    @Bean
    Processor<VisitEvent> visitProcessor(Tables tables, LiveSheets live, Sites sites, SettingsFile settings) {
        VisitCounter.Surroundings around = new VisitCounter.Surroundings(tables, live, sites, settings);
        return new Processor<>(Stream.VISITS, VisitEvent.CODEC, partition -> new VisitCounter(around, partition));
    }

    /** Any copy may do this: an hour that has not changed for a day or more has no writer to race with. */
    @Bean
    Loop hourExpiry(Tables tables, SettingsFile settings, Clock clock) {
        return new Loop("hour-expiry", Duration.ofHours(1), () -> {
            long before =
                    clock.millis() - settings.current().visits().keepHours().toMillis();
            for (String host : tables.sites().hosts()) {
                tables.sheets().expireHours(Identity.ofSite(host), Hours.quarterOf(before), before);
            }
        });
    }
}
