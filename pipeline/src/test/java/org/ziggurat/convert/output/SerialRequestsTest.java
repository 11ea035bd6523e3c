package org.ziggurat.convert.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.ziggurat.error.ZigguratException;

@Timeout(60)
class SerialRequestsTest {
  @Test
  void aFailureCountsForThoseWhoWaitedAndNotForThoseWhoComeLater() throws InterruptedException {
    SerialRequests requests = new SerialRequests();
    AtomicInteger asked = new AtomicInteger();
    Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    Runnable request = asked::incrementAndGet;
    ThrowingCallable call = () -> requests.run(request);
    Runnable ask = () -> failures.add(catchThrowable(call));
    List<Thread> waiters = Stream.generate(() -> new Thread(ask)).limit(8).toList();
    Runnable outage =
        () -> {
          for (Thread waiter : waiters) {
            waiter.start();
            while (waiter.getState() != Thread.State.BLOCKED) {
              LockSupport.parkNanos(1_000_000);
            }
          }
          throw new ZigguratException("The server is gone.");
        };
    assertThatThrownBy(() -> requests.run(outage)).hasMessage("The server is gone.");
    for (Thread waiter : waiters) {
      waiter.join();
    }
    assertThat(failures).hasSize(8).allMatch(e -> "The server is gone.".equals(e.getMessage()));
    assertThat(asked).hasValue(0);

    requests.run(asked::incrementAndGet);
    assertThat(asked).hasValue(1);
  }
}
