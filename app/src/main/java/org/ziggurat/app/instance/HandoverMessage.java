package org.ziggurat.app.instance;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What passes over the socket: a version, a count and the inputs, answered by one byte. */
final class HandoverMessage {
  private static final int VERSION = 1;
  private static final int MOST_INPUTS = 100_000;
  private static final int MOST_CHARACTERS = 16 << 20;
  private static final int TAKEN = 1;

  private HandoverMessage() {}

  /** Returns whether the other end has taken the inputs. */
  static boolean send(SocketChannel channel, List<String> inputs) throws IOException {
    DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
    out.writeInt(VERSION);
    out.writeInt(inputs.size());
    for (String input : inputs) {
      out.writeUTF(input);
    }
    out.flush();
    return Channels.newInputStream(channel).read() == TAKEN;
  }

  /** Passes on a valid message and acknowledges it. An invalid one gets no answer. */
  static void receive(SocketChannel channel, Consumer<List<String>> receiver) throws IOException {
    DataInputStream in =
        new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    int count = in.readInt() == VERSION ? in.readInt() : -1;
    if (count < 0 || count > MOST_INPUTS) {
      return;
    }
    List<String> inputs = new ArrayList<>();
    int characters = 0;
    while (inputs.size() < count) {
      inputs.add(in.readUTF());
      characters += inputs.getLast().length();
      if (characters > MOST_CHARACTERS) {
        return;
      }
    }
    receiver.accept(inputs);
    Channels.newOutputStream(channel).write(TAKEN);
  }
}
