package dev.pgo.format.internal.name;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.testing.Tools;
import java.util.List;
import org.junit.jupiter.api.Test;

class CxxFilterTest {
    private static final String SYMBOL = "_ZN4Cart5totalEi";

    @Test
    void withoutADemanglerANameStaysMangled() {
        assertThat(new CxxFilter(List.of("no-such-demangler")).text(SYMBOL)).isEqualTo(SYMBOL);
    }

    @Test
    void theNextToolStandsInForOneThatIsMissing() {
        CxxFilter filter = new CxxFilter(
                List.of("no-such-demangler", Tools.require("llvm-cxxfilt").toString()));

        assertThat(filter.text(SYMBOL)).isEqualTo("Cart::total(int)");
        assertThat(filter.text("_Zbroken")).isEqualTo("_Zbroken");
    }
}
