package dev.pgo.report.internal.html.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.internal.name.MethodName;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MethodPlaceTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.b.Cart$Item.price(La/b/Rate;)J | a.b | Cart$Item | Cart$Item.price(Rate)",
                "Main.<init>()V | '' | Main | new Main()",
                "A.B.List<C.Item>.Add(C.Item) | A.B | List<C.Item> | List.Add(Item)",
                "A.Cart..ctor() | A | Cart | Cart..ctor()",
                "src/vm.c;step | src/vm.c | '' | step",
                "step.cold.1 | '' | '' | step.cold.1",
                "odd(name | '' | '' | odd(name"
            })
    void groupsTheNamesOfEachToolchain(String name, String group, String owner, String label) {
        MethodPlace place =
                MethodPlace.of(name, MethodName.distinctForms(List.of(name)).get(name));

        assertThat(List.of(place.group(), place.owner(), place.label())).containsExactly(group, owner, label);
    }
}
