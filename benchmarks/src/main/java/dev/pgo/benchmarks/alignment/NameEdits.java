package dev.pgo.benchmarks.alignment;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Renames at random. Lambdas and anonymous classes pass their numbers on in a ring, so that every name is still there
 * and means something else. One private method in five, and one private nested class in five, gets a new name.
 */
final class NameEdits extends Remapper {
    private static final Pattern NUMBERED = Pattern.compile("(.*\\$)(\\d+)");

    private final Map<String, String> names = new HashMap<>();

    NameEdits(Collection<ClassNode> classes, Random random) {
        super(Opcodes.ASM9);
        Map<String, List<String>> anonymous = new TreeMap<>();
        for (ClassNode type : classes) {
            Matcher numbered = NUMBERED.matcher(type.name);
            if (numbered.matches()) {
                anonymous
                        .computeIfAbsent(numbered.group(1), outer -> new ArrayList<>())
                        .add(type.name);
            } else if (isPrivate(type) && random.nextInt(5) == 0) {
                names.put(type.name, type.name.substring(0, type.name.lastIndexOf('$')) + "$Renamed" + names.size());
            }
            renameMethods(type, random);
        }
        for (List<String> ring : anonymous.values()) {
            for (int i = 0; i < ring.size(); i++) {
                names.put(ring.get(i), ring.get((i + 1) % ring.size()));
            }
        }
    }

    private static boolean isPrivate(ClassNode type) {
        return type.innerClasses.stream()
                .anyMatch(inner -> inner.name.equals(type.name) && (inner.access & Opcodes.ACC_PRIVATE) != 0);
    }

    private void renameMethods(ClassNode type, Random random) {
        List<MethodNode> lambdas = new ArrayList<>();
        for (MethodNode method : type.methods) {
            if (method.name.startsWith("lambda$")
                    && NUMBERED.matcher(method.name).matches()) {
                lambdas.add(method);
            } else if ((method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_NATIVE)) == Opcodes.ACC_PRIVATE
                    && !method.name.startsWith("<")
                    && !method.name.contains("$")
                    && random.nextInt(5) == 0) {
                names.put(type.name + "." + method.name + method.desc, "renamed" + names.size());
            }
        }
        for (int i = 0; i < lambdas.size(); i++) {
            String own = lambdas.get(i).name;
            String next = lambdas.get((i + 1) % lambdas.size()).name;
            names.put(
                    type.name + "." + own + lambdas.get(i).desc,
                    own.substring(0, own.lastIndexOf('$')) + next.substring(next.lastIndexOf('$')));
        }
    }

    @Override
    public String map(String internalName) {
        return names.getOrDefault(internalName, internalName);
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
        return names.getOrDefault(owner + "." + name + descriptor, name);
    }
}
