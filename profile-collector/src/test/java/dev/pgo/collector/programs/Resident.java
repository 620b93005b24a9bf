package dev.pgo.collector.programs;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import javax.management.ObjectName;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** A host that stays, and answers each line of its standard input with one line. */
public final class Resident {
    private static final Semaphore TURNS = new Semaphore(0);
    private static final Semaphore DONE = new Semaphore(0);
    private static Object kept;

    interface Shape {
        int sides();
    }

    static final class Square implements Shape {
        @Override
        public int sides() {
            return 4;
        }
    }

    static final class Triangle implements Shape {
        @Override
        public int sides() {
            return 3;
        }
    }

    private Resident() {}

    static int ask(Shape shape) {
        return shape.sides();
    }

    static void allocate() {
        kept = new long[10];
        kept = ByteBuffer.allocateDirect(100);
    }

    static void search(int size) {
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            numbers.add(i);
        }
        kept = numbers.contains(-1);
    }

    /** Never returns, so it runs the probes of the window that it began in for ever. */
    static void loop() {
        Shape shape = new Triangle();
        while (true) {
            DONE.release();
            TURNS.acquireUninterruptibly();
            kept = new int[shape.sides()];
            kept = ByteBuffer.allocateDirect(1);
        }
    }

    static void loop(int overload) {
        kept = overload;
    }

    private static Object answer(String request, int n) throws Exception {
        switch (request) {
            case "squares", "triangles" -> {
                for (int i = 0; i < n; i++) {
                    ask(request.equals("squares") ? new Square() : new Triangle());
                }
            }
            case "allocate" -> allocate();
            case "search" -> search(n);
            case "loop" -> begin(new Thread(Resident::loop));
            case "virtualLoop" -> {
                Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
                Object factory = Class.forName("java.lang.Thread$Builder")
                        .getMethod("factory")
                        .invoke(builder);
                begin(((ThreadFactory) factory).newThread(Resident::loop));
            }
            case "turn" -> {
                TURNS.release();
                DONE.acquire();
            }
            case "load" -> Class.forName("Unlinkable", false, Resident.class.getClassLoader());
            case "compress" -> {
                try (XZOutputStream out =
                        new XZOutputStream(java.io.OutputStream.nullOutputStream(), new LZMA2Options(0))) {
                    out.write(new byte[n]);
                }
            }
            case "redefine" -> {
                return Redefines.redefine(n);
            }
            case "retransform" -> {
                return Redefines.retransform();
            }
            case "loadHuge" -> Class.forName("Huge");
            case "heap" -> {
                System.gc();
                return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            }
            case "metaspace" -> {
                return ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(pool -> pool.getName().equals("Metaspace"))
                        .map(MemoryPoolMXBean::getUsage)
                        .findFirst()
                        .orElseThrow()
                        .getUsed();
            }
            case "slots" -> {
                return liveInstances("java.lang.PgoSlot");
            }
            default -> throw new IllegalArgumentException(request);
        }
        return kept == null ? 0 : 1;
    }

    private static void begin(Thread thread) throws InterruptedException {
        thread.setDaemon(true);
        thread.start();
        DONE.acquire();
    }

    private static String liveInstances(String type) throws Exception {
        Object histogram = ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {null},
                        new String[] {String[].class.getName()});
        return histogram
                .toString()
                .lines()
                .map(line -> line.strip().split(" +"))
                .filter(words -> words.length > 3 && words[3].equals(type))
                .map(words -> words[1])
                .findFirst()
                .orElse("0");
    }

    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] words = line.split(" ", -1);
            System.out.println(answer(words[0], Integer.parseInt(words[1])));
        }
    }
}
