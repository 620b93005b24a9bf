package dev.pgo.collector.internal.plan;

import dev.pgo.collector.internal.code.ClassOutline;
import dev.pgo.collector.internal.code.FlowGraph;
import dev.pgo.collector.internal.code.MethodCode;
import dev.pgo.collector.internal.code.OffsetReader;
import dev.pgo.collector.internal.code.StableNames;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Collects the shapes of classes that do not run, with every site that a measurement could have. */
public final class ClassShapes implements CountingScope {
    private final List<MethodShape> shapes = new ArrayList<>();
    private final Map<String, String> supertypes = new HashMap<>();

    /** Adds the methods of a class file. */
    public void add(byte[] classFile) {
        OffsetReader reader = new OffsetReader(classFile);
        ClassOutline outline = new ClassOutline(reader);
        if (outline.methodCount > 0) {
            supertypes.putIfAbsent(StableNames.of(outline.name.replace('/', '.')), outline.supertypes);
        }
        ClassVisitor methods = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access,
                    String name,
                    String descriptor,
                    @Nullable String signature,
                    String @Nullable [] thrown) {
                if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) != 0) {
                    return null;
                }
                return new MethodCode(reader, outline, access, name, descriptor, new MethodVisitor(Opcodes.ASM9) {}) {
                    @Override
                    protected void recorded(MethodVisitor out) {
                        shapes.add(new SitePlan(new FlowGraph(this), ClassShapes.this, 1).shape);
                    }
                };
            }
        };
        reader.accept(methods, 0);
    }

    public List<MethodShape> shapes() {
        return shapes;
    }

    /** Returns the table of {@link dev.pgo.format.model.Facts#SUPERTYPES}. */
    public Map<String, String> supertypes() {
        return supertypes;
    }

    @Override
    public boolean measuresMemory() {
        return true;
    }

    @Override
    public boolean measuresJdk() {
        return true;
    }

    @Override
    public boolean measures(String className) {
        return false;
    }
}
