package golfjudge;

import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Calls the class that has `main`, whatever its name and package. The first arguments are the classes' folder and the source. */
class Launcher {
    public static void main(String[] words) throws Throwable {
        // Since Java 25, main may be an instance method, and may take nothing.
        boolean lenient = Runtime.version().feature() >= 25;
        Method first = null;
        for (String name : classes(new File(words[0]), "")) {
            if (name.startsWith("cache.golfjudge.")) continue;
            Class<?> type = Class.forName(name, false, Launcher.class.getClassLoader());
            for (Method method : type.getDeclaredMethods()) {
                boolean bare = method.getParameterCount() == 0;
                boolean usual = Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
                boolean isMain = method.getName().equals("main") && (lenient ? bare || usual : usual && Modifier.isStatic(method.getModifiers()));
                if (isMain && (first == null || rank(method, words[1]) < rank(first, words[1]))) first = method;
            }
        }
        if (first != null) {
            call(first, first.getParameterCount() == 0 ? new Object[0] : new Object[] {Arrays.copyOfRange(words, 2, words.length)});
            return;
        }
        System.err.println("no class has a method main(String[])");
        // From a checker, 1 and 2 would be rejections.
        System.exit(3);
    }

    /** As with `java Main.java`, the first class of the source is the one to run. A nested one comes after all others. */
    static long rank(Method main, String source) throws Exception {
        Class<?> type = main.getDeclaringClass();
        String declaration = "\\b(class|interface|enum|record)\\s+" + Pattern.quote(type.getSimpleName()) + "(?![\\w$])";
        Matcher found = Pattern.compile(declaration).matcher(Files.readString(Path.of(source)));
        long place = found.find() ? found.start() : 0;
        return (type.getEnclosingClass() == null ? 0 : 1L << 40) + 2 * place - main.getParameterCount();
    }

    /** The full names of the classes in a package's folder and below it. */
    static List<String> classes(File folder, String prefix) {
        List<String> names = new ArrayList<>();
        String[] files = folder.list();
        if (files == null) return names;
        Arrays.sort(files);
        for (String file : files) {
            if (file.endsWith(".class")) names.add(prefix + file.substring(0, file.lastIndexOf('.')));
            else names.addAll(classes(new File(folder, file), prefix + file + "."));
        }
        return names;
    }

    static void call(Method main, Object[] arguments) throws Throwable {
        try {
            Object receiver = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            main.setAccessible(true);
            main.invoke(receiver, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
