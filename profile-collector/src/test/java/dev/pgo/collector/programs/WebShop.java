package dev.pgo.collector.programs;

import io.javalin.Javalin;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.stream.IntStream;

/** A web service on a loopback port, which it prints. It stops at the end of its standard input. */
public final class WebShop {
    private WebShop() {}

    static void search(Context request) {
        request.result(String.valueOf(IntStream.range(0, 50).boxed().toList().indexOf(49)));
    }

    static void order(Context request) {
        request.result(new byte[] {'o', 'k'});
    }

    static void health(Context request) {
        request.result("up");
    }

    public static void main(String[] args) throws IOException {
        Javalin service = Javalin.create(config -> {
                    config.routes.get("/search", WebShop::search);
                    config.routes.get("/order", WebShop::order);
                    config.routes.get("/health", WebShop::health);
                })
                .start("127.0.0.1", 0);
        System.out.println(service.port());
        System.in.readAllBytes();
        System.exit(0);
    }
}
