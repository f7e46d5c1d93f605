package golfjudge;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Builds the first version that compiles, of each set of types. Starting javac costs far more than a class does. */
class Builder {
    /** The flags that are for the program's runs, and those of them that javac needs too. */
    static final String FOR_RUNS = "-(D|X(?!D|lint|diags|max|doclint)|[ed]s?a\\b|(en|dis)able|server|noverify|-add-|-enable-preview).*";
    static final String FOR_BOTH = "--(add-exports|add-modules|enable-preview).*";
    /** The line after which a version holds a driver. */
    static final String DRIVER = "// JUDGE DRIVER\n";

    /** It lies in a package with its folder's name, such as v1_0, which keeps its classes apart. */
    static class Version extends SimpleJavaFileObject {
        final String folder, text;

        Version(String folder) throws Exception {
            super(new File(folder, "function.java").toURI(), Kind.SOURCE);
            this.folder = folder;
            text = "package " + folder + ";" + Files.readString(Path.of(folder, "function.java"));
        }

        @Override
        public CharSequence getCharContent(boolean ignoresErrors) {
            return text;
        }

        String complaint(Diagnostic<?> error) {
            int driver = text.lastIndexOf(DRIVER), at = (int) Math.max(error.getPosition(), 0);
            long line = error.getLineNumber();
            boolean isDrivers = driver >= 0 && at > driver;
            if (isDrivers) line = text.substring(driver, at).lines().count() - 1;
            String code = text.lines().skip(Math.max(error.getLineNumber() - 1, 0)).findFirst().orElse("");
            String message = error.getMessage(null).replace(folder + ".", "");
            code = code.replaceFirst("^package .*?class JudgeAnswer \\{ ", "");
            return (isDrivers ? "driver:" : "function.java:") + Math.max(line, 1) + ": error: " + message + "\n" + code + "\n";
        }
    }

    public static void main(String[] flags) throws Exception {
        List<String> options = new ArrayList<>(List.of("-d", ".", "-cp", "", "-nowarn", "-proc:none", "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW"));
        sort(flags, options);
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, null);
        Map<String, List<Version>> groups = groups();
        Set<Version> sound = new HashSet<>();
        String complaint = null;
        // Most sources take their first version. Nothing is written until a round has no error.
        for (int width = 1; ; width *= 3) {
            List<Version> round = new ArrayList<>();
            for (List<Version> group : groups.values())
                round.addAll(group.subList(0, group.isEmpty() ? 0 : sound.contains(group.get(0)) ? 1 : Math.min(width, group.size())));
            if (round.isEmpty()) fail(complaint);
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            if (javac.getTask(null, files, found, options, null, round).call()) {
                for (Version version : round) System.out.print(version.folder + " ");
                System.out.print("\n" + (complaint == null ? "" : complaint));
                return;
            }
            Map<Version, String> failed = new HashMap<>();
            for (Diagnostic<? extends JavaFileObject> error : found.getDiagnostics()) {
                if (error.getKind() != Diagnostic.Kind.ERROR) continue;
                if (!(error.getSource() instanceof Version)) fail(error.toString());
                Version version = (Version) error.getSource();
                failed.put(version, failed.getOrDefault(version, "") + version.complaint(error));
            }
            if (failed.isEmpty()) fail("javac failed");
            for (Version version : round) if (complaint == null) complaint = failed.get(version);
            for (List<Version> group : groups.values()) group.removeAll(failed.keySet());
            sound.addAll(round);
        }
    }

    /** Gives javac its flags, and leaves the others in the file `options`. */
    static void sort(String[] flags, List<String> options) throws Exception {
        StringBuilder forRuns = new StringBuilder();
        for (int place = 0; place < flags.length; place++) {
            String flag = flags[place].matches("--add-[a-z]+") && place + 1 < flags.length ? flags[place] + "=" + flags[++place] : flags[place];
            if (flag.matches(FOR_RUNS)) forRuns.append('"').append(flag.replace("\\", "\\\\").replace("\"", "\\\"")).append("\"\n");
            if (flag.matches(FOR_BOTH) || !flag.matches(FOR_RUNS) && !flag.startsWith("-J")) options.add(flag);
        }
        Files.writeString(Path.of("options"), forRuns);
    }

    /** The versions in order, by the part of their names before the `_`. */
    static Map<String, List<Version>> groups() throws Exception {
        String[] names = new File(".").list();
        Arrays.sort(names, (one, other) -> one.length() != other.length() ? one.length() - other.length() : one.compareTo(other));
        Map<String, List<Version>> groups = new LinkedHashMap<>();
        for (String name : names)
            if (name.matches("v\\d+_\\d+")) groups.computeIfAbsent(name.split("_")[0], own -> new ArrayList<>()).add(new Version(name));
        return groups;
    }

    static void fail(String complaint) {
        System.err.print(complaint);
        System.exit(1);
    }
}
