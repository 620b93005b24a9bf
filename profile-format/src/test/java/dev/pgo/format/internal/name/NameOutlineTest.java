package dev.pgo.format.internal.name;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameOutlineTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.B$1.lambda$run$12(I)V                          | a.B$1      | lambda$run$
            main                                             | ''         | main
            /build/src/vm.c;step                             | vm.c;      | step
            _Z4sortPii                                       | ''         | sort
            a.cpp;_ZL1giPc                                   | ''         | g
            _ZN4shop4CartILi12ENS_4ItemEE5totalB5cxx11Ev     | shop::Cart | total
            _ZNKSt6vectorISt4pairIiiESaIS1_EE4sizeEv         | vector     | size
            _ZN4shop4CartC2Ev                                | shop::Cart | C2
            _ZN4shop4CartixEm                                | shop::Cart | ix
            _ZN4shop4Cart5total17h0123456789abcdefE          | shop::Cart | total
            _ZN99cut                                         | ''         | cut
            """)
    void itDropsWhatAnEditElsewhereChanges(String stored, String owner, String name) {
        assertThat(NameOutline.of(stored)).isEqualTo(new NameOutline(owner, name));
    }
}
