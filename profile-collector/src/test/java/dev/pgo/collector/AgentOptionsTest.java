package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentOptionsTest {
    @Test
    void aCommaSeparatesOnlyBeforeAKey() {
        AgentOptions options = AgentOptions.parse(
                "output=a,b=c/d e.prof,Include=com/acme/*,memory,time=2026-03-01,phase=p=A::b # 12,");

        assertThat(options.output()).isEqualTo("a,b=c/d e.prof");
        assertThat(options.includes()).containsExactly("com.acme.*");
        assertThat(options.memory()).isTrue();
        assertThat(options.time()).isEqualTo(Instant.parse("2026-03-01T00:00:00Z"));
        assertThat(options.phases()).containsExactly(new AgentOptions.Phase("p", "A.b", 12, null));
    }

    @ParameterizedTest
    @CsvSource({"250ms, 250", "30s, 30000", "' 1.5 S ', 1500", "2m, 120000", "2min, 120000", "1H, 3600000"})
    void durations(String text, long millis) {
        assertThat(AgentOptions.defaults().with("dump-every", text).dumpEvery()).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            inclde=a                   | 'inclde' is not an option
            include=                   | include needs a value
            warmup=10                  | '10' is not a duration
            warmup=0s                  | '0s' is not a duration
            label=commit               | 'commit' is not a label
            phase=A.b                  | is not a phase
            phase=p=A.b#0              | is not a phase
            phase=p#q=A.b              | is not a phase
            phase=startup=A.b          | two phases are named startup
            warmup=1s,phase=steady=A.b | two phases are named steady
            time=01/03/2026            | is not an ISO date
            memory=yes                 | neither true nor false
            output=run.prof,memroy     | 'memroy' is not an option
            output=run.prof,verbose    | 'verbose' is not an option
            output=runs/,depth=3       | 'depth' is not an option
            output=run,inclde=a.*      | 'inclde' is not an option
            output=run,--memory        | '--memory' is not an option
            output=run,include         | include needs a value
            label=k=v,jkd              | 'jkd' is not an option
            label=k=v,dumpevery=1s     | 'dumpevery' is not an option
            keep=3                     | keep limits the files of period
            period=1h,keep=0           | '0' is not a number of files
            period=2d                  | at most a day
            period=1h,time=2026-03-01  | Leave out time
            """, quoteCharacter = '"')
    void refusals(String text, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> AgentOptions.parse(text))
                .withMessageContaining(message);
    }
}
