package dev.pgo.diff.internal.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.MethodShape;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RebuildPairingTest {
    /** Reads names in their order, each with its schema after an equals sign. */
    private static List<MethodShape> shapes(String names) {
        return Arrays.stream(names.split(" +", -1))
                .map(name -> name.split("=", -1))
                .map(parts ->
                        MethodShape.ofCounters(parts[0].replace('~', ' '), Long.parseLong(parts[1]), 1, List.of()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            /1/a.c;f=1                            ! /2/a.c;f=2                            ! 0
            /1/a.c;f=1                            ! /2/b.c;f=1                            ! -1
            /1/x/u.c;f=1 /1/y/u.c;f=1             ! /2/x/u.c;f=1 /2/y/u.c;f=1             ! 0 1
            /1/a.c;f=1 /1/a.c;f~[cs]=1            ! /2/a.c;f~[cs]=1                       ! -1 0
            _ZN1a1f17h0000000000000001E=1 _ZN1a1f17h0000000000000002E=2 ! _ZN1a1f17h0000000000000003E=2 _ZN1a1f17h0000000000000004E=1 ! 1 0
            _ZN1a1f17h0000000000000001E=1 _ZN1a1f17h0000000000000002E=1 ! _ZN1a1f17h0000000000000003E=1 _ZN1a1f17h0000000000000004E=1 ! -1 -1
            A.P.<R>b__2_0()=1 A.P.<R>b__2_1()=1   ! A.P.<R>b__3_0()=1 A.P.<R>b__3_1()=1   ! 0 1
            A.P.<R>b__2_0()=1 A.P.<R>b__2_1()=1   ! A.P.<R>b__3_2()=1 A.P.<R>b__3_3()=1   ! -1 -1
            A.P.<R>b__2_0()=1 A.P.<R>b__2_1()=2   ! A.P.<R>b__2_0()=3 A.P.<R>b__2_1()=1 A.P.<R>b__2_2()=2 ! 1 2
            A.P.<R>b__2_0()=1 A.P.<R>b__2_1()=2   ! A.P.<R>b__2_0()=1 A.P.<R>b__2_2()=2   ! 0 -1
            A.P.<R>b__2_0()=1                     ! A.P.<R>b__2_0()=2 A.P.<R>b__2_1()=3   ! 0
            A.P+<R>d__4.MoveNext()=1              ! A.P+<R>d__5.MoveNext()=2              ! 0
            main.f.func1=0                        ! main.f.func2=0                        ! 0
            main.f.func1=0 main.f.func2=0         ! main.f.func3=0 main.f.func4=0         ! -1 -1
            main.f.func1=0 main.f.func2=0         ! main.f.func1=0 main.f.func3=0         ! 0 -1
            """)
    void pairsByWhatARebuildLeavesAndNeverOnATie(String before, String after, String partners) {
        List<MethodShape> a = shapes(before);
        List<MethodShape> b = shapes(after);
        Pairing forward = Pairing.of(a, b);
        Pairing back = Pairing.of(b, a);

        assertThat(IntStream.range(0, a.size())
                        .mapToObj(i -> "" + forward.inB(i))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(partners);
        assertThat(IntStream.range(0, a.size())).allMatch(i -> back.inA(i) == forward.inB(i));
    }
}
