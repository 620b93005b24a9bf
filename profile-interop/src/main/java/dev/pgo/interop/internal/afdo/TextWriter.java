package dev.pgo.interop.internal.afdo;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Writes the text form that {@link TextReader} describes, in the order that {@code llvm-profdata} gives it. */
final class TextWriter {
    private TextWriter() {}

    static void write(Contents contents, OutputStream stream) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
        for (Map.Entry<String, Node> function : contents.hottestFirst()) {
            Node node = function.getValue();
            out.write(function.getKey() + ":" + count(node) + ":" + Long.toUnsignedString(node.head) + "\n");
            writeBody(node, " ", out);
        }
        out.flush();
    }

    private static void writeBody(Node body, String indent, Writer out) throws IOException {
        for (Node line : body.lines()) {
            out.write(indent + line.place.location() + ": " + count(line));
            for (Node target : line.targets()) {
                out.write(" " + target.place.callee() + ":" + count(target));
            }
            out.write('\n');
        }
        for (Node call : body.inlined()) {
            out.write(indent + call.place.location() + ": " + call.place.callee() + ":" + count(call) + "\n");
            writeBody(call, indent + " ", out);
        }
    }

    private static String count(Node node) {
        return Long.toUnsignedString(node.count);
    }
}
