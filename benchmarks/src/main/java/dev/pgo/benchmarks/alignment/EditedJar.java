package dev.pgo.benchmarks.alignment;

import dev.pgo.format.model.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/** A copy of a jar, edited by script, that remembers where each original method and instruction went. */
final class EditedJar {
    // ASM lays a method out a second time if a jump outgrows 16 bits, and the labels then no longer say where code is.
    private static final int MOST_NODES_EDITED = 6000;

    private final Map<String, ClassNode> classes = new TreeMap<>();
    private final Map<String, String> superclasses = new HashMap<>();
    private final Map<String, Origin> origins = new HashMap<>();

    /** A method's original name, and a label at each of its original instructions. */
    record Origin(String name, List<Label> instructions) {
        /** Returns which of the original instructions a block holds. */
        BitSet within(Block block) {
            BitSet within = new BitSet();
            for (int i = 0; i < instructions.size(); i++) {
                int offset = instructions.get(i).getOffset();
                within.set(i, offset >= block.offset() && offset <= block.lastOffset());
            }
            return within;
        }
    }

    /** Writes the copy. With no source of randomness it edits nothing; otherwise names and half of the methods. */
    EditedJar(Path original, Path copy, @Nullable Random random) throws IOException {
        try (ZipFile in = new ZipFile(original.toFile());
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(copy))) {
            for (ZipEntry entry : Collections.list(in.entries())) {
                // Signatures and the classes for later JDKs would not fit the edited classes.
                if (entry.getName().startsWith("META-INF/") || entry.getName().equals("module-info.class")) {
                    continue;
                }
                byte[] bytes = in.getInputStream(entry).readAllBytes();
                if (entry.getName().endsWith(".class")) {
                    ClassNode type = new ClassNode();
                    new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
                    classes.put(type.name, type);
                } else {
                    out.putNextEntry(new ZipEntry(entry.getName()));
                    out.write(bytes);
                }
            }
            Remapper names = random == null
                    ? new SimpleRemapper(Opcodes.ASM9, Map.of())
                    : new NameEdits(classes.values(), random);
            classes.values().forEach(type -> superclasses.put(names.mapType(type.name), names.mapType(type.superName)));
            for (ClassNode type : classes.values()) {
                out.putNextEntry(new ZipEntry(names.mapType(type.name) + ".class"));
                out.write(edit(type, names, random));
            }
        }
    }

    Origin origin(String method) {
        return Objects.requireNonNull(origins.get(method), method);
    }

    private byte[] edit(ClassNode type, Remapper names, @Nullable Random random) {
        for (MethodNode method : type.methods) {
            String name = names.mapType(type.name).replace('/', '.') + "."
                    + names.mapMethodName(type.name, method.name, method.desc) + names.mapMethodDesc(method.desc);
            origins.put(name, new Origin(type.name + "." + method.name + method.desc, mark(method.instructions)));
            method.localVariables = null;
            if (random != null && random.nextBoolean() && method.instructions.size() < MOST_NODES_EDITED) {
                new CodeEdits(method, random).apply();
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected String getCommonSuperClass(String x, String y) {
                List<String> common = ancestors(x);
                common.retainAll(ancestors(y));
                return common.isEmpty() ? "java/lang/Object" : common.get(0);
            }
        };
        type.accept(new ClassRemapper(writer, names));
        return writer.toByteArray();
    }

    private static List<Label> mark(InsnList code) {
        List<Label> labels = new ArrayList<>();
        for (AbstractInsnNode node : code.toArray()) {
            if (node.getOpcode() >= 0) {
                LabelNode label = new LabelNode();
                code.insertBefore(node, label);
                labels.add(label.getLabel());
            }
        }
        return labels;
    }

    private List<String> ancestors(String type) {
        List<String> ancestors = new ArrayList<>();
        String name = type;
        for (; superclasses.containsKey(name); name = superclasses.get(name)) {
            ancestors.add(name);
        }
        try {
            Class<?> outside = Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader());
            for (; outside != null; outside = outside.getSuperclass()) {
                ancestors.add(Type.getInternalName(outside));
            }
        } catch (ClassNotFoundException e) {
            // An optional dependency: the code that needs it is never loaded.
            ancestors.add(name);
        }
        return ancestors;
    }
}
