package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.html.Examples.method;
import static dev.pgo.report.internal.html.Examples.run;
import static dev.pgo.report.internal.html.Examples.showPage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.MethodProfile;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;

class NamesakesTest extends BrowserTest {
    private static final List<String> NAMES = List.of(
            "System.Dictionary<int, System.Uri>.Resize(int)",
            "System.Dictionary<int, string>.Resize(int)",
            "System.Text.Scan(ref byte)",
            "System.Text.Scan(byte*)",
            "_ZN36_$LT$app..Add$u20$as$u20$app..Op$GT$2go17h0123456789abcdefE",
            "_ZN36_$LT$app..Add$u20$as$u20$app..Op$GT$2go17hfedcba9876543210E",
            "shop.Cart.total(Ljava/util/List;)J");

    private static ProfileSource profile() {
        return run("a.prof", NAMES.stream().map(name -> method(name, 1, 1)).toArray(MethodProfile[]::new));
    }

    private List<String> found(String typed) {
        WebElement search = browser.find("#search");
        search.clear();
        search.sendKeys(typed);
        return browser.texts("#method-table button.method");
    }

    @Test
    void labelsDifferAndEachSpellingFindsItsMethod() throws IOException {
        browser.open(showPage(profile()));

        assertThat(browser.texts("#method-table button.method")).hasSize(7).doesNotHaveDuplicates();
        for (String typed : List.of("Cart#total", "Cart::total", "shop.Cart.total(List)", NAMES.get(6))) {
            assertThat(found(typed)).as(typed).containsExactly("Cart.total(List)");
        }
        assertThat(found(NAMES.get(0))).containsExactly("Dictionary<int, Uri>.Resize(int)");
        assertThat(found("Dictionary#Resize")).hasSize(2);
        assertThat(found("Add::go")).hasSize(2);
        assertThat(found(NAMES.get(4))).containsExactly("<Add as Op>::go [h01234567]");
    }
}
