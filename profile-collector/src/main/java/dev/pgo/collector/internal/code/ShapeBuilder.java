package dev.pgo.collector.internal.code;

import static dev.pgo.collector.internal.code.NameHashes.mix;

import dev.pgo.collector.internal.code.Instruction.Form;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Describes a method for its profile. The schema hashes each block's exit, edges and calls, and whether it is a
 * handler; a block's fingerprint hashes its operations and the names that they use. Its variables hash all that it does
 * short of jumping, so an arm keeps that hash when it changes places with the other.
 */
public final class ShapeBuilder implements Opcodes {
    private final FlowGraph graph;
    private final NameHashes symbols;
    private final List<Block> blocks = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private long schema;
    private long fingerprint;
    private long constants;
    private long variables;

    /** The hash of the member, type and texts that the latest instruction named. */
    private long named;

    public ShapeBuilder(FlowGraph graph) {
        this.graph = graph;
        this.symbols = graph.code.owner.symbols;
        for (int block = 0; block < graph.blockCount; block++) {
            addBlock(block);
        }
    }

    /** Returns the target of the method's nth call. */
    public String callTarget(int call) {
        return calls.get(call).target();
    }

    /** Returns the shape with the given sites, which must be in their natural order. */
    public MethodShape build(List<Site> sites) {
        MethodCode code = graph.code;
        String name =
                symbols.member(code.owner.name, code.name, code.descriptor).target();
        return new MethodShape(name, schema, code.owner.source, true, true, blocks, edges, calls, sites, code.size);
    }

    @SuppressWarnings("EnumOrdinal") // The file format fixes these ordinals.
    private void addBlock(int block) {
        Instruction first = graph.first(block);
        Instruction last = graph.last(block);
        Block.Exit exit = exitOf(last);
        schema = mix(schema, -2L * exit.ordinal() - (graph.isHandler[block] ? 1 : 0));
        for (int edge = graph.firstEdge[block]; edge < graph.firstEdge[block + 1]; edge++) {
            edges.add(new Edge(block, graph.edgeTarget[edge]));
            schema = mix(schema, graph.edgeTarget[edge]);
        }
        fingerprint = 0;
        constants = 0;
        variables = 0;
        int line = 0;
        for (int i = first.index; i <= last.index; i++) {
            Instruction instruction = graph.code.instructions[i];
            addInstruction(instruction, block);
            addVariables(instruction);
            // Code that another agent put at a method's start has no line.
            line = line == 0 ? instruction.line : line;
        }
        blocks.add(new Block(
                first.offset,
                last.offset,
                line,
                last.line,
                exit,
                graph.isHandler[block],
                (int) fingerprint == 0 ? 1 : (int) fingerprint,
                constants == 0 ? 0 : 1 + (int) Long.remainderUnsigned(constants, 16_383),
                last.index - first.index + 1,
                (int) variables == 0 ? 1 : (int) variables,
                null));
    }

    private void addVariables(Instruction instruction) {
        int opcode = instruction.opcode;
        if (opcode >= ICONST_M1 && opcode <= LDC) {
            variables = mix(mix(variables, LDC), valueOf(instruction));
        } else if (instruction.targets.length == 0) {
            variables = mix(mix(mix(variables, opcode), instruction.operand), named);
            for (int number : instruction.numbers) {
                variables = mix(variables, number);
            }
        } else if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            addCases(instruction);
        }
    }

    /** Takes a switch's keys in the order of their code, with the default as a key of its own. */
    private void addCases(Instruction choice) {
        long[] cases = new long[choice.targets.length];
        for (int i = 0; i < cases.length; i++) {
            long key = i == 0
                    ? 1L << 32
                    : 0xffffffffL & (choice.opcode == TABLESWITCH ? choice.numbers[0] + i - 1 : choice.numbers[i - 1]);
            cases[i] = (long) graph.blockAt(choice.targets[i]) << 33 | key;
        }
        Arrays.sort(cases);
        for (long one : cases) {
            variables = mix(variables, one & ((1L << 33) - 1));
        }
    }

    private void addInstruction(Instruction instruction, int block) {
        int opcode = instruction.opcode;
        named = 0;
        if (opcode >= ICONST_M1 && opcode <= LDC) {
            fingerprint = mix(fingerprint, LDC);
            constants = mix(constants, valueOf(instruction));
            return;
        }
        fingerprint = mix(fingerprint, opcode == TABLESWITCH ? LOOKUPSWITCH : opcode);
        Form form = instruction.form;
        if (form == Form.METHOD || form == Form.DYNAMIC) {
            NameHashes.Member target = targetOf(instruction);
            calls.add(new Call(block, target.target(), instruction.line));
            fingerprint = mix(fingerprint, target.hash);
            schema = mix(schema, target.hash);
            named = target.hash;
            for (Object argument : instruction.constants) {
                if (argument instanceof String text) {
                    constants = mix(constants, text.hashCode());
                    named = mix(named, text.hashCode());
                }
            }
        } else if (form == Form.FIELD) {
            named = symbols.member(instruction.owner, instruction.name, instruction.descriptor).hash;
            fingerprint = mix(fingerprint, named);
        } else if (form == Form.TYPE || form == Form.ARRAYS) {
            named = symbols.hash(instruction.owner);
            fingerprint = mix(fingerprint, named);
        } else if (form == Form.NUMBER) {
            fingerprint = mix(fingerprint, instruction.operand);
        } else {
            for (int number : instruction.numbers) {
                constants = mix(constants, number);
            }
        }
    }

    /** Making a lambda counts as a call of its body, which ties the two together when either is renumbered. */
    private NameHashes.Member targetOf(Instruction call) {
        if (call.constants.length > 1
                && call.constants[1] instanceof Handle body
                && call.owner.equals("java/lang/invoke/LambdaMetafactory")) {
            return symbols.member(body.getOwner(), body.getName(), body.getDesc());
        }
        return symbols.member(call.owner, call.name, call.descriptor);
    }

    private long valueOf(Instruction load) {
        if (load.opcode != LDC) {
            return load.opcode <= ICONST_5
                    ? load.opcode - ICONST_0
                    : load.opcode < BIPUSH ? -load.opcode : load.operand;
        }
        Object value = load.constants[0];
        if (value instanceof Type type) {
            return symbols.hash(type.getDescriptor());
        }
        return value instanceof String || value instanceof Number ? value.hashCode() : 0;
    }

    private static Block.Exit exitOf(Instruction last) {
        int opcode = last.opcode;
        if (opcode == ATHROW) {
            return Block.Exit.THROW;
        }
        if (opcode == RET || (opcode >= IRETURN && opcode <= RETURN)) {
            return Block.Exit.RETURN;
        }
        if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            return Block.Exit.SWITCH;
        }
        return last.endsBlock() && last.fallsThrough() ? Block.Exit.BRANCH : Block.Exit.NEXT;
    }
}
