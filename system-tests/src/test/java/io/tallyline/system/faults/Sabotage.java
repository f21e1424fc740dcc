package io.tallyline.system.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.system.Scratch;
import java.io.File;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.instruction.InvokeInstruction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/**
 * Breaks a guard in a copy of its class file, so that the product needs no switch for it. Each method gives the
 * variables that put the broken class first on a process's class path.
 */
final class Sabotage {
    private Sabotage() {}

    /** Any epoch may store. */
    static Map<String, String> brokenFence() throws IOException {
        return replace(
                "io/tallyline/processing/ledger/Positions.class",
                bytes -> new String(bytes, ISO_8859_1)
                        .replace("AND epoch = ?", "AND epoch>= ?")
                        .getBytes(ISO_8859_1));
    }

    /** To a report, no step is ever over. */
    static Map<String, String> brokenStepGuard() throws IOException {
        AtomicBoolean changed = new AtomicBoolean();
        ClassFile files = ClassFile.of(ClassFile.StackMapsOption.STACK_MAPS_WHEN_REQUIRED);
        Map<String, String> environment = replace(
                "io/tallyline/pipeline/job/rules/Reports.class",
                bytes -> files.transformClass(
                        files.parse(bytes), ClassTransform.transformingMethodBodies((code, element) -> {
                            if (element instanceof InvokeInstruction call
                                    && call.owner().asInternalName().endsWith("/StepStatus")
                                    && call.name().equalsString("isOver")) {
                                code.pop().iconst_0();
                                changed.set(true);
                            } else {
                                code.with(element);
                            }
                        })));
        assertThat(changed).as("the guard was found").isTrue();
        return environment;
    }

    private static Map<String, String> replace(String classFile, UnaryOperator<byte[]> change) throws IOException {
        Path folder = Scratch.folder().toAbsolutePath();
        Path target = folder.resolve(classFile);
        Files.createDirectories(target.getParent());
        try (var original = ClassLoader.getSystemResourceAsStream(classFile)) {
            byte[] bytes = original.readAllBytes();
            byte[] broken = change.apply(bytes);
            assertThat(Arrays.equals(broken, bytes))
                    .as("%s is unchanged", classFile)
                    .isFalse();
            Files.write(target, broken);
        }
        return Map.of("CLASSPATH", folder + File.pathSeparator + System.getProperty("java.class.path"));
    }
}
