package io.tallyline.pipeline.executor.mediaconvert.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.mediaconvert.model.CmafGroupSettings;
import software.amazon.awssdk.services.mediaconvert.model.JobSettings;
import software.amazon.awssdk.services.mediaconvert.model.Output;
import software.amazon.awssdk.services.mediaconvert.model.OutputGroup;
import software.amazon.awssdk.services.mediaconvert.model.OutputGroupSettings;

/**
 * Works out where a transcode wrote, for when its COMPLETE event, which alone names the files, never came. It follows
 * MediaConvert's naming, and leaves out every path that the settings do not decide.
 */
public final class OutputPaths {
    /** By container, or for a bare stream by its audio codec. */
    private static final Map<String, String> EXTENSIONS = Map.of(
            "MP4", "mp4", "MOV", "mov", "M2TS", "m2ts", "MXF", "mxf", "WEBM", "webm", "MP3", "mp3", "WAV", "wav");

    private OutputPaths() {}

    public static List<String> of(@Nullable JobSettings settings) {
        if (settings == null) {
            return List.of();
        }
        String input = settings.inputs().isEmpty()
                ? null
                : settings.inputs().getFirst().fileInput();
        String name = input == null ? null : input.replaceAll("^.*/", "").replaceAll("\\.[^.]*$", "");
        List<String> paths = new ArrayList<>();
        for (OutputGroup group : settings.outputGroups()) {
            String destination = destination(group.outputGroupSettings());
            if (destination != null && (name != null || !destination.endsWith("/"))) {
                String stem = destination.endsWith("/") ? destination + name : destination;
                endings(group).forEach(ending -> paths.add(stem + ending));
            }
        }
        // $dt$ and its like are filled in by MediaConvert, and a link's query is no part of a file's name.
        paths.removeIf(path -> path.contains("$") || path.contains("?"));
        return List.copyOf(paths);
    }

    private static @Nullable String destination(@Nullable OutputGroupSettings group) {
        if (group == null) {
            return null;
        } else if (group.fileGroupSettings() != null) {
            return group.fileGroupSettings().destination();
        } else if (group.hlsGroupSettings() != null) {
            return group.hlsGroupSettings().destination();
        } else if (group.dashIsoGroupSettings() != null) {
            return group.dashIsoGroupSettings().destination();
        }
        return group.cmafGroupSettings() == null
                ? null
                : group.cmafGroupSettings().destination();
    }

    private static List<String> endings(OutputGroup group) {
        OutputGroupSettings kind = group.outputGroupSettings();
        List<String> endings = new ArrayList<>();
        if (kind.fileGroupSettings() != null) {
            for (Output output : group.outputs()) {
                String extension = extension(output);
                if (extension != null) {
                    endings.add(Objects.toString(output.nameModifier(), "") + "." + extension);
                }
            }
        }
        CmafGroupSettings cmaf = kind.cmafGroupSettings();
        if (kind.hlsGroupSettings() != null || (cmaf != null && !"DISABLED".equals(cmaf.writeHlsManifestAsString()))) {
            endings.add(".m3u8");
        }
        if (kind.dashIsoGroupSettings() != null
                || (cmaf != null && !"DISABLED".equals(cmaf.writeDashManifestAsString()))) {
            endings.add(".mpd");
        }
        return endings;
    }

    private static @Nullable String extension(Output output) {
        String container = output.containerSettings() == null
                ? ""
                : Objects.toString(output.containerSettings().containerAsString(), "");
        if (container.equals("RAW")) {
            // Frame captures are numbered, so their names are not known.
            if (output.videoDescription() != null
                    || output.audioDescriptions().isEmpty()
                    || output.audioDescriptions().getFirst().codecSettings() == null) {
                return null;
            }
            container = Objects.toString(
                    output.audioDescriptions().getFirst().codecSettings().codecAsString(), "");
        }
        return output.extension() == null ? EXTENSIONS.get(container) : output.extension();
    }
}
