package io.tallyline.service.http;

import io.tallyline.events.Durations;
import io.tallyline.events.EventJson;
import io.tallyline.events.InvalidField;
import io.tallyline.service.Limits;
import io.tallyline.service.access.Keys;
import io.tallyline.service.json.RequestDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.webflux.autoconfigure.WebFluxRegistrations;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.convert.converter.Converter;
import org.springframework.core.task.VirtualThreadTaskExecutor;
import org.springframework.format.FormatterRegistry;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.http.codec.ServerCodecConfigurer;
import org.springframework.http.codec.json.JacksonJsonEncoder;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.reactive.config.BlockingExecutionConfigurer;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.reactive.result.method.annotation.ArgumentResolverConfigurer;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.server.MethodNotAllowedException;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.WebExceptionHandler;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;
import reactor.netty.resources.LoopResources;

/** How controllers run: behind the key check, on virtual threads, with Tallyline's JSON and errors. */
@Configuration(proxyBeanMethods = false)
class WebConfiguration implements WebFluxConfigurer {
    @Override
    public void configureBlockingExecution(BlockingExecutionConfigurer configurer) {
        configurer.setExecutor(new VirtualThreadTaskExecutor("request-"));
    }

    @Override
    public void configureHttpMessageCodecs(ServerCodecConfigurer configurer) {
        configurer.defaultCodecs().maxInMemorySize(Limits.BODY_BYTES);
        configurer.defaultCodecs().jacksonJsonDecoder(new RequestDecoder());
        configurer.defaultCodecs().jacksonJsonEncoder(new JacksonJsonEncoder(EventJson.MAPPER));
    }

    @Override
    public void configureArgumentResolvers(ArgumentResolverConfigurer configurer) {
        configurer.addCustomResolver(new GuardedControllers.CallerArgument());
    }

    @Override
    public void addFormatters(FormatterRegistry registry) {
        ApplicationConversionService.addApplicationConverters(registry);
        registry.addConverter(String.class, Duration.class, explaining(Durations::parse));
        registry.addConverter(String.class, Instant.class, explaining(EventJson::time));
    }

    /** Marks a parser's complaint as fit for the caller; {@link Problems} adds the parameter's name. */
    private static <T> Converter<String, T> explaining(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new InvalidField("", String.valueOf(e.getMessage()));
            }
        };
    }

    /**
     * One event loop per core, which this context alone uses and which stop with it at once. Another accepts connections,
     * so that under overload they get a 503 and do not wait unseen in the system's queue.
     */
    @Bean
    static ReactorResourceFactory reactorResources() {
        ReactorResourceFactory resources = new ReactorResourceFactory();
        resources.setUseGlobalResources(false);
        resources.setLoopResourcesSupplier(
                () -> LoopResources.create("http", 1, Runtime.getRuntime().availableProcessors(), true));
        resources.setShutdownQuietPeriod(Duration.ZERO);
        return resources;
    }

    @Bean
    WebFluxRegistrations guardedControllers(Keys keys) {
        return new WebFluxRegistrations() {
            @Override
            public RequestMappingHandlerAdapter getRequestMappingHandlerAdapter() {
                return new GuardedControllers(keys);
            }
        };
    }

    /** Spring would cut a name in a path short at a semicolon, and so act on another user or alert. */
    @Bean
    WebFilter semicolonsAsText() {
        return (exchange, chain) -> {
            String path = exchange.getRequest().getPath().value();
            return chain.filter(
                    path.contains(";")
                            ? exchange.mutate()
                                    .request(request -> request.path(path.replace(";", "%3B")))
                                    .build()
                            : exchange);
        };
    }

    /** {@code curl -d} calls every body a form, and no route takes one. */
    @Bean
    WebFilter jsonByDefault() {
        return (exchange, chain) -> {
            exchange.getResponse().getHeaders().set("X-Content-Type-Options", "nosniff");
            String type = exchange.getRequest().getHeaders().getFirst("Content-Type");
            return chain.filter(
                    type != null && !type.startsWith(MediaType.APPLICATION_FORM_URLENCODED_VALUE)
                            ? exchange
                            : exchange.mutate()
                                    .request(
                                            request -> request.header("Content-Type", MediaType.APPLICATION_JSON_VALUE))
                                    .build());
        };
    }

    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    WebExceptionHandler problems(HotRoutes hot) {
        return (exchange, failure) -> {
            ServerHttpResponse response = exchange.getResponse();
            if (response.isCommitted() || Problems.isClientGone(failure)) {
                return Mono.error(failure);
            }
            // WebFlux knows nothing of the hot routes, so to it their paths do not exist.
            List<HttpMethod> hotMethods = hot
                    .methods(exchange.getRequest().getPath().value())
                    .stream()
                    .map(HttpMethod::valueOf)
                    .toList();
            boolean wrongMethod = !hotMethods.isEmpty()
                    && failure instanceof ResponseStatusException missed
                    && missed.getStatusCode().value() == 404;
            Reply reply = Problems.of(
                    wrongMethod
                            ? new MethodNotAllowedException(
                                    exchange.getRequest().getMethod(), hotMethods)
                            : failure);
            response.setRawStatusCode(reply.status());
            reply.headers().forEach(response.getHeaders()::set);
            response.getHeaders().setContentLength(reply.body().length);
            return response.writeWith(Mono.just(response.bufferFactory().wrap(reply.body())));
        };
    }
}
