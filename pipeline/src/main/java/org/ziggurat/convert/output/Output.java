package org.ziggurat.convert.output;

import java.io.IOException;
import java.util.Optional;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.engine.Journal;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;

/**
 * A place that a conversion writes to. One process claims it, and others, such as Spark executors,
 * may then join it.
 */
public interface Output {

  /** The most memory that the stores of one process hold. */
  long bufferBytes();

  /**
   * Applies the guards, and takes the output for one conversion alone.
   *
   * @return nothing if the conversion that is to be resumed had in fact finished
   * @throws ZigguratException if writing there could lose something, or needs a flag that is absent
   */
  Optional<Claim> claim(OutputRequest request) throws IOException;

  /**
   * Opens the stores of an output that another process has claimed. Any number of callers may write
   * one key with equivalent content: a value appears whole or not at all, and closing a store
   * abandons only what was begun through it. A value that is {@linkplain Store#edit edited} is the
   * store's own, and goes with it.
   *
   * @param invitation from {@link Claim#invite}; the stores stop writing once that claim has ended
   * @throws ZigguratException if that claim is not on this output, or has ended
   */
  Stores join(String invitation) throws IOException;

  /**
   * Where a conversion's bytes go.
   *
   * @param scratch holds residues and spills, for as long as the journal lasts
   * @param fence throws once another conversion has taken the output over
   * @param keepsBackground whether chunks of background are stored too, so that a delayed request
   *     of an earlier conversion cannot fill a gap
   */
  record Stores(Store output, Store scratch, Runnable fence, boolean keepsBackground)
      implements AutoCloseable {
    @Override
    public void close() {
      try (output) {
        scratch.close();
      }
    }
  }

  /** An output while it is written. Closing it keeps what is journalled for a later run. */
  interface Claim extends AutoCloseable {
    Stores stores();

    /** The folder in which the output is written. */
    StoragePath root();

    Journal journal();

    /** The file that holds the journal's records, or a copy of it. */
    FileJournal records();

    /** What other processes need to {@link #join} this claim, and no later one. Asked once. */
    String invite();

    /** Whether an earlier run wrote everything, so that only {@link #complete} is left to do. */
    boolean isWritten();

    /** Closes the stores, and makes what a sink has finished in them the output. */
    void complete() throws IOException;

    /** Closes the stores after a failure, and leaves no trace if there is nothing to resume. */
    void abandon() throws IOException;

    @Override
    void close() throws IOException;
  }
}
