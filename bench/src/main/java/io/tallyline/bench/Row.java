package io.tallyline.bench;

import java.util.List;

/** One kind of work, done by Tallyline and then by its peers, if it has any. */
public interface Row {
    String name();

    List<Result> measure(Rig rig) throws Exception;
}
