package dev.pgo.collector.programs;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Defines each given class file in a loader of its own that sees only {@code java.*}, runs it on a thread of its own if
 * it is a {@link Runnable}, and prints how many of the loaders could not be collected afterwards.
 */
public final class Loaders {
    private Loaders() {}

    private static final class Isolated extends ClassLoader {
        Isolated() {
            super(null);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("java.") && findLoadedClass(name) == null) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }

        Class<?> define(String file) throws IOException {
            byte[] bytes = Files.readAllBytes(Path.of(file));
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static void call(Runnable plugin) {
        plugin.run();
    }

    private static WeakReference<?> load(String file) throws Exception {
        Isolated loader = new Isolated();
        try {
            Runnable plugin = (Runnable) loader.define(file).getConstructor().newInstance();
            Thread thread = new Thread(() -> call(plugin));
            thread.setContextClassLoader(loader);
            thread.start();
            thread.join();
        } catch (UnsupportedClassVersionError e) {
            System.out.println("too new");
        }
        return new WeakReference<>(loader);
    }

    public static void main(String[] files) throws Exception {
        List<WeakReference<?>> loaders = new ArrayList<>();
        for (String file : files) {
            loaders.add(load(file));
        }
        for (int i = 0; i < 50 && !loaders.isEmpty(); i++) {
            System.gc();
            Thread.sleep(20);
            loaders.removeIf(loader -> loader.refersTo(null));
        }
        System.out.println(loaders.size() + " pinned");
    }
}
