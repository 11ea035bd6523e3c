package org.ziggurat.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An HTTP proxy on loopback, in front of one server there, that delays requests and makes some
 * fail.
 */
public final class FaultyProxy implements AutoCloseable {
  /** What becomes of a request. */
  public enum Fault {
    NONE,
    /** Status 503, as S3 throttles. */
    SLOW_DOWN,
    /** Status 500. */
    ERROR,
    /** The connection is closed before the request reaches the server. */
    DROP,
    /** The server does what is asked, and its answer is lost. */
    LOSE_ANSWER,
    /** The answer's body breaks off. */
    TRUNCATE,
    /** The answer's body stops half way, and the connection stays open. */
    STALL_IN_BODY,
    /** Status 403. */
    DENY,
    /** Status 403, though the request is kept for {@link #deliverHeld}. */
    HOLD,
    /** The request loses its {@code Range} header. */
    IGNORE_RANGE,
    /** Nothing more is read or answered. */
    STALL
  }

  private static final List<Fault> TRANSIENT =
      List.of(Fault.SLOW_DOWN, Fault.ERROR, Fault.DROP, Fault.LOSE_ANSWER, Fault.TRUNCATE);

  private final int serverPort;
  private final ServerSocket listener;
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Queue<String> requests = new ConcurrentLinkedQueue<>();
  private final Queue<byte[]> held = new ConcurrentLinkedQueue<>();
  private final AtomicLong faults = new AtomicLong();
  private final AtomicLong bytesServed = new AtomicLong();
  private volatile Duration delay = Duration.ZERO;
  private volatile Function<String, Fault> rule = _ -> Fault.NONE;

  public FaultyProxy(URI server) throws IOException {
    if (!"127.0.0.1".equals(server.getHost())) {
      throw new IllegalArgumentException("Not on loopback: " + server);
    }
    serverPort = server.getPort();
    listener = new ServerSocket(0, 256, InetAddress.getByName(server.getHost()));
    Thread.ofPlatform().daemon().start(this::accept);
  }

  public URI endpoint() {
    return URI.create("http://127.0.0.1:" + listener.getLocalPort());
  }

  public FaultyProxy delaying(Duration each) {
    delay = each;
    return this;
  }

  /** Fails one request in so many, with each of the transient faults in turn. */
  public FaultyProxy failingOneIn(int count) {
    AtomicInteger seen = new AtomicInteger();
    return following(
        _ -> {
          int number = seen.incrementAndGet();
          return number % count == 0
              ? TRANSIENT.get(number / count % TRANSIENT.size())
              : Fault.NONE;
        });
  }

  /** Decides from each request's method and target, such as {@code GET /bucket/key?query}. */
  public FaultyProxy following(Function<String, Fault> newRule) {
    rule = newRule;
    return this;
  }

  /** The method and target of each request so far. */
  public List<String> requests() {
    return List.copyOf(requests);
  }

  /** Sends the requests that were held to the server at last, and says how many there were. */
  public int deliverHeld() {
    for (byte[] request : held) {
      try (Socket server = new Socket(listener.getInetAddress(), serverPort)) {
        server.getOutputStream().write(request);
        server.getInputStream().readAllBytes();
      } catch (SocketException _) {
        // A server that refuses a request need not read all of it.
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return held.size();
  }

  public long faults() {
    return faults.get();
  }

  /** The bytes in the bodies of all answers. */
  public long bytesServed() {
    return bytesServed.get();
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        clients.add(client);
        Thread.ofPlatform().daemon().start(() -> serve(client));
      }
    } catch (IOException _) {
      // The proxy is closed.
    }
  }

  private void serve(Socket client) {
    try (client) {
      client.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(client.getInputStream());
      for (boolean isOpen = true; isOpen; ) {
        isOpen = relay(head(in), in, client.getOutputStream());
      }
    } catch (IOException | InterruptedException _) {
      // One side has hung up.
    } finally {
      clients.remove(client);
    }
  }

  /** Says whether the connection stays open. */
  private boolean relay(String head, InputStream in, OutputStream out)
      throws IOException, InterruptedException {
    String request = head.substring(0, head.indexOf(" HTTP/"));
    requests.add(request);
    Fault fault = rule.apply(request);
    faults.addAndGet(fault == Fault.NONE ? 0 : 1);
    if (closed.await(
        fault == Fault.STALL ? Long.MAX_VALUE : delay.toNanos(), TimeUnit.NANOSECONDS)) {
      return false;
    }

    if (fault == Fault.SLOW_DOWN || fault == Fault.ERROR || fault == Fault.DENY) {
      copyBody(head, in, OutputStream.nullOutputStream());
      out.write(refusal(fault, request.startsWith("HEAD")).getBytes(UTF_8));
      return true;
    }
    if (fault == Fault.HOLD) {
      ByteArrayOutputStream whole = new ByteArrayOutputStream();
      whole.write((without("connection", head) + "Connection: close\r\n\r\n").getBytes(UTF_8));
      copyBody(head, in, whole);
      held.add(whole.toByteArray());
      out.write(refusal(Fault.DENY, false).getBytes(UTF_8));
      return true;
    }
    if (fault == Fault.DROP) {
      return false;
    }
    try (Socket server = new Socket(listener.getInetAddress(), serverPort)) {
      server.setTcpNoDelay(true);
      String sent =
          without("connection", fault == Fault.IGNORE_RANGE ? without("range", head) : head);
      server.getOutputStream().write((sent + "Connection: close\r\n\r\n").getBytes(UTF_8));
      copyBody(head, in, server.getOutputStream());
      InputStream answer = new BufferedInputStream(server.getInputStream());
      String answerHead = without("connection", head(answer));
      String framing = request.startsWith("HEAD") ? "" : answerHead;
      if (fault == Fault.LOSE_ANSWER) {
        return false;
      }
      out.write((answerHead + "\r\n").getBytes(UTF_8));
      if (fault == Fault.TRUNCATE || fault == Fault.STALL_IN_BODY) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        copyBody(framing, answer, body);
        out.write(body.toByteArray(), 0, body.size() / 2);
        if (fault == Fault.STALL_IN_BODY) {
          closed.await();
        }
        return false;
      }
      bytesServed.addAndGet(copyBody(framing, answer, out));
      return true;
    }
  }

  private static String refusal(Fault fault, boolean isHead) {
    int status = fault == Fault.DENY ? 403 : fault == Fault.ERROR ? 500 : 503;
    String code =
        fault == Fault.DENY ? "AccessDenied" : fault == Fault.ERROR ? "InternalError" : "SlowDown";
    String body = "<Error><Code>" + code + "</Code></Error>";
    return "HTTP/1.1 "
        + status
        + " No\r\nContent-Length: "
        + body.length()
        + "\r\n\r\n"
        + (isHead ? "" : body);
  }

  private static String without(String header, String head) {
    return head.replaceAll("(?im)^" + header + ":.*\r\n", "");
  }

  /** The lines before a body, without the empty one. */
  private static String head(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    for (String line = line(in); !line.isBlank(); line = line(in)) {
      head.append(line);
    }
    return head.toString();
  }

  private static String line(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = 0; next != '\n'; line.append((char) next)) {
      next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
    }
    return line.toString();
  }

  private static long copyBody(String head, InputStream in, OutputStream out) throws IOException {
    if (without("transfer-encoding", head).equals(head)) {
      Matcher stated = Pattern.compile("(?im)^content-length: *(\\d+)").matcher(head);
      return copy(in, out, stated.find() ? Long.parseLong(stated.group(1)) : 0);
    }
    long done = 0;
    for (long chunk = -1; chunk != 0; done += chunk) {
      String size = line(in);
      out.write(size.getBytes(UTF_8));
      chunk = Long.parseLong(size.strip(), 16);
      copy(in, out, chunk + 2);
    }
    return done;
  }

  private static long copy(InputStream in, OutputStream out, long most) throws IOException {
    byte[] buffer = new byte[1 << 16];
    long done = 0;
    while (done < most) {
      int count = in.read(buffer, 0, (int) Math.min(buffer.length, most - done));
      if (count < 0) {
        break;
      }
      out.write(buffer, 0, count);
      done += count;
    }
    return done;
  }

  @Override
  public void close() throws IOException {
    closed.countDown();
    listener.close();
    for (Socket client : clients) {
      client.close();
    }
  }
}
