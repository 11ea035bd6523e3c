package org.ziggurat.convert.output;

import java.util.regex.Pattern;
import org.ziggurat.receipt.OwnedKeys;
import org.ziggurat.storage.Folders;

/** The keys of an unfinished output: its own, their temporary names, and the work folder's. */
public record WorkKeys(OwnedKeys output) implements OwnedKeys {
  private static final String WORK = Folders.WORK + "/";
  private static final String PARTIAL = ".partial";

  /** NFS renames a file that is deleted while it is open. */
  private static final Pattern WORK_FILE =
      Pattern.compile(
          "(?s)lock|lease|state|written|replaced|restarted|spill|spool|journal(/\\d+)?|\\.nfs\\w+"
              + "|measurements/\\d+/\\d+/\\d+(\\.partial)?"
              + "|residues/\\d+-\\d+/\\d+/\\d+|(attempts(\\.replaced[-\\d]*)?|replaced-\\d+)/.*");

  private static final Pattern WORK_FOLDER =
      Pattern.compile(
          "(?s)journal|(residues|measurements)(/[-\\d/]+)?"
              + "|(attempts(\\.replaced[-\\d]*)?|replaced-\\d+)(/.*)?");

  @Override
  public boolean hasFile(String key) {
    if (key.startsWith(WORK)) {
      return WORK_FILE.matcher(key).region(WORK.length(), key.length()).matches();
    }
    return output.hasFile(
        key.endsWith(PARTIAL) ? key.substring(0, key.length() - PARTIAL.length()) : key);
  }

  @Override
  public boolean hasFolder(String key) {
    if (key.startsWith(WORK)) {
      return WORK_FOLDER.matcher(key).region(WORK.length(), key.length()).matches();
    }
    return key.equals(Folders.WORK) || output.hasFolder(key);
  }
}
