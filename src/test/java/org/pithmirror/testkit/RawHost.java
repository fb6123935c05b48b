package org.pithmirror.testkit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends the same bytes to every connection on loopback, for faults below {@link MockHost}. */
public final class RawHost implements AutoCloseable {
  public final AtomicInteger connections = new AtomicInteger();
  private final ServerSocket server = new ServerSocket(0, 16, InetAddress.getLoopbackAddress());

  public RawHost(String answer) throws IOException {
    new Thread(() -> serve(answer.getBytes(US_ASCII))).start();
  }

  public String address() {
    return "127.0.0.1:" + server.getLocalPort();
  }

  private void serve(byte[] answer) {
    while (!server.isClosed()) {
      try (Socket socket = server.accept()) {
        connections.incrementAndGet();
        socket.getOutputStream().write(answer);
        socket.shutdownOutput();
        socket.getInputStream().readAllBytes();
      } catch (IOException closedOrCut) {
        // The loop ends with the server.
      }
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
