package golfjudge;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.BaseStream;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Turns each request into the types of a function's parameters, calls it, and replies; see docs/harnesses.md. */
class Server {
    /** The function does not take such arguments. */
    static class Refusal extends Exception {
        Refusal(String why) {
            super(why, null, false, false);
        }
    }

    static String line;
    static int cursor;
    /** Whether an integer is a Long where any object will do. */
    static boolean wantsLongs;
    /** Making a set drops repeats and may sort, so the judge must have chosen to give one. */
    static boolean mayBeSet;

    public static void main(String[] words) throws Throwable {
        BufferedReader requests = new BufferedReader(new InputStreamReader(new FileInputStream(descriptor(3)), StandardCharsets.UTF_8));
        OutputStream replies = new FileOutputStream(descriptor(4));
        Class<?> version = Class.forName(System.getenv("JUDGE_VERSION") + ".JudgeAnswer");
        String name = (String) open(version.getDeclaredField("JUDGE_FUNCTION")).get(null);
        if (name.isEmpty()) {
            replies.write("{\"missing\":\"the class has neither a main nor any other method\"}\n".getBytes(StandardCharsets.UTF_8));
            return;
        }
        Class<?> owner = (Class<?>) open(version.getDeclaredField("JUDGE_CLASS")).get(null);
        Object target = instanceOf(owner);
        List<Method> methods = new ArrayList<>();
        for (Method method : owner.getDeclaredMethods()) if (method.getName().equals(name)) methods.add(open(method));
        Type type = owner;
        if (methods.isEmpty()) {
            Field field = open(owner.getDeclaredField(name));
            target = field.get(target);
            type = field.getGenericType();
            methods.add(functionOf(type));
        }
        int required = Integer.MAX_VALUE;
        for (Method method : methods) required = Math.min(required, required(method));
        // A lambda with one parameter may be written v-> for ()->.
        for (String reply = required == 1 ? "{}" : "{\"required\":" + required + "}"; ; reply = answer(methods, type, target, (List<?>) parse())) {
            System.out.flush();
            replies.write((reply + "\n").getBytes(StandardCharsets.UTF_8));
            if ((line = requests.readLine()) == null) Runtime.getRuntime().halt(0);
            cursor = 0;
        }
    }

    static <T extends AccessibleObject> T open(T member) {
        member.trySetAccessible();
        return member;
    }

    static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
        return open(FileDescriptor.class.getDeclaredConstructor(int.class)).newInstance(number);
    }

    static int required(Method method) {
        int count = method.isVarArgs() ? -1 : 0;
        for (Type type : method.getGenericParameterTypes()) count += type == Void.class ? 0 : 1;
        // Only the harness's own interfaces are sure to be a curried chain, and not a result such as an iterator.
        boolean isChain = method.getReturnType().getSimpleName().startsWith("JudgeLink");
        return count + (isChain ? required(functionOf(method.getReturnType())) : 0);
    }

    static Object instanceOf(Class<?> owner) throws ReflectiveOperationException {
        for (Constructor<?> constructor : owner.getDeclaredConstructors())
            if (constructor.getParameterCount() == 0) return open(constructor).newInstance();
        return null;
    }

    static Class<?> classOf(Type type) {
        if (type instanceof ParameterizedType) return (Class<?>) ((ParameterizedType) type).getRawType();
        if (type instanceof GenericArrayType) return Array.newInstance(classOf(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    /** The one method of a functional interface, or null. */
    static Method functionOf(Type type) {
        Method found = null;
        if (!classOf(type).isInterface() || Iterable.class.isAssignableFrom(classOf(type))) return null;
        for (Method method : classOf(type).getMethods()) {
            if (!Modifier.isAbstract(method.getModifiers())) continue;
            if (found != null) return null;
            found = open(method);
        }
        return found;
    }

    /** Puts Integer for the T of a Function&lt;Integer, String&gt;. */
    static Type resolve(Type type, Type owner) {
        if (!(type instanceof TypeVariable) || !(owner instanceof ParameterizedType)) return type;
        Type[] actual = ((ParameterizedType) owner).getActualTypeArguments();
        int place = Arrays.asList(classOf(owner).getTypeParameters()).indexOf(type);
        return place >= 0 ? actual[place] : actual.length == 1 ? actual[0] : type;
    }

    static String answer(List<Method> methods, Type owner, Object target, List<?> request) throws Exception {
        Refusal refusal = null;
        wantsLongs = request.get(1).toString().contains("long");
        for (Method method : methods) {
            try {
                return call(method, owner, target, request, new ArrayList<>());
            } catch (Refusal own) {
                refusal = own;
            } catch (InvocationTargetException thrown) {
                return raised(thrown.getCause());
            } catch (RuntimeException thrown) {
                // A stream does its work only when it is read.
                return raised(thrown);
            }
        }
        return encode(refusal.getMessage(), 0, new StringBuilder("{\"refused\":")).append('}').toString();
    }

    static String raised(Throwable thrown) {
        System.err.println(thrown);
        return "{\"raised\":true}";
    }

    /** `given` has the arguments that earlier functions of a curried chain have taken. */
    static String call(Method method, Type owner, Object target, List<?> request, List<Object> given) throws Exception {
        List<?> arguments = (List<?>) request.get(0);
        Type[] types = method.getGenericParameterTypes();
        Object[] own = new Object[types.length];
        for (int place = 0; place < own.length; place++) {
            if (types[place] == Void.class) continue;
            boolean isLeft = given.size() < arguments.size();
            if (!isLeft && !(method.isVarArgs() && place == own.length - 1)) throw new Refusal("the function takes more arguments");
            mayBeSet = isLeft && ((List<?>) request.get(1)).get(given.size()).toString().contains("set");
            given.add(own[place] = decode(isLeft ? arguments.get(given.size()) : List.of(), resolve(types[place], owner)));
        }
        Type returns = resolve(method.getGenericReturnType(), owner);
        Method next = functionOf(returns);
        if (given.size() < arguments.size() && next == null) throw new Refusal("the function takes fewer arguments");
        Object result = method.invoke(target, own);
        if (given.size() < arguments.size()) return call(next, returns, result, request, given);
        StringBuilder reply = new StringBuilder("{\"arguments\":");
        if (((BigDecimal) request.get(3)).signum() == 0) given.clear();
        for (int place = 0; place < given.size(); place++) if (given.get(place) instanceof BaseStream || given.get(place) instanceof Iterator) given.set(place, null);
        encode(given, 0, reply);
        if (result != null) {
            int start = reply.append(",\"returned\":").length();
            encode(result, ((BigDecimal) request.get(2)).intValue(), reply);
            boolean isFalsy = List.of("false", "0", "0.0", "\"\"", "[]").contains(reply.substring(start));
            reply.append(",\"truthy\":").append(!isFalsy).append(",\"data\":").append(!(result instanceof BaseStream || result instanceof Iterator));
        }
        return reply.append('}').toString();
    }

    /** Gives a List, a Map, a String, a BigDecimal, a Boolean or null. */
    static Object parse() {
        while (" ,:".indexOf(line.charAt(cursor)) >= 0) cursor++;
        int start = cursor;
        char first = line.charAt(cursor++);
        if (first == '[' || first == '{') {
            List<Object> items = new ArrayList<>();
            Map<Object, Object> members = new LinkedHashMap<>();
            while ("]}".indexOf(line.charAt(cursor)) < 0) {
                if (first == '[') items.add(parse());
                else members.put(parse(), parse());
            }
            cursor++;
            return first == '[' ? items : members;
        }
        if (first == '"') {
            StringBuilder text = new StringBuilder();
            for (char next; (next = line.charAt(cursor++)) != '"'; text.append(next)) {
                if (next != '\\') continue;
                next = line.charAt(cursor++);
                if (next == 'u') next = (char) Integer.parseInt(line.substring(cursor, cursor += 4), 16);
                else if ("bfnrt".indexOf(next) >= 0) next = "\b\f\n\r\t".charAt("bfnrt".indexOf(next));
            }
            return text.toString();
        }
        while (" ,]}".indexOf(line.charAt(cursor)) < 0) cursor++;
        if (first == 'n') return null;
        return first == 't' || first == 'f' ? (Object) (first == 't') : new BigDecimal(line.substring(start, cursor));
    }

    static Object decode(Object value, Type type) throws Exception {
        Class<?> wanted = classOf(type);
        if (value instanceof List) return decodeList((List<?>) value, type);
        if (value instanceof Map) return decodeMap((Map<?, ?>) value, type);
        if (value instanceof Boolean && wanted != boolean.class && !wanted.isInstance(value)) value = (Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO;
        if (value instanceof BigDecimal) return decodeNumber((BigDecimal) value, wanted);
        if (value == null ? !wanted.isPrimitive() : wanted.isInstance(value) || value instanceof Boolean) return value;
        if (value != null && (wanted == char.class || wanted == Character.class) && value.toString().length() == 1) return value.toString().charAt(0);
        if (value != null && (wanted == StringBuffer.class || wanted == StringBuilder.class)) return wanted.getConstructor(String.class).newInstance(value);
        throw new Refusal("it takes " + wanted.getSimpleName());
    }

    static Type parameterOf(Type type, int place) {
        Type[] all = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments() : new Type[0];
        Type own = place < all.length ? all[place] : Object.class;
        return own instanceof WildcardType ? ((WildcardType) own).getUpperBounds()[0] : own;
    }

    static Object decodeMap(Map<?, ?> members, Type type) throws Exception {
        Class<?> wanted = classOf(type), key = classOf(parameterOf(type, 0));
        boolean isNumbered = key != String.class && key != Character.class;
        for (Object name : members.keySet()) isNumbered &= name.toString().matches("0|-?[1-9][0-9]*");
        Map<Object, Object> map = new LinkedHashMap<>();
        for (Map.Entry<?, ?> member : members.entrySet())
            map.put(decode(isNumbered ? new BigDecimal(member.getKey().toString()) : member.getKey(), key), decode(member.getValue(), parameterOf(type, 1)));
        if (wanted.isInstance(map)) return map;
        if (wanted.isAssignableFrom(TreeMap.class)) return new TreeMap<>(map);
        throw new Refusal("it takes " + wanted.getSimpleName());
    }

    static Object decodeNumber(BigDecimal number, Class<?> wanted) throws Refusal {
        boolean isAny = wanted.isAssignableFrom(Number.class) || wanted == Comparable.class;
        try {
            if (wanted == double.class || wanted == Double.class || isAny && number.scale() > 0) return number.doubleValue();
            if (wanted == float.class || wanted == Float.class) return number.floatValue();
            if (wanted == int.class || wanted == Integer.class || isAny && number.toBigInteger().bitLength() < 32 && !wantsLongs) return number.intValueExact();
            if (wanted == long.class || wanted == Long.class || isAny) return number.longValueExact();
            if (wanted == short.class || wanted == Short.class) return number.shortValueExact();
            if (wanted == byte.class || wanted == Byte.class) return number.byteValueExact();
            if (wanted == BigInteger.class) return number.toBigIntegerExact();
            if (wanted == BigDecimal.class) return number;
        } catch (ArithmeticException tooLarge) {
            throw new Refusal("a number does not fit its type");
        }
        throw new Refusal("it takes " + wanted.getSimpleName());
    }

    static Object decodeList(List<?> values, Type type) throws Exception {
        Class<?> wanted = classOf(type);
        if (wanted == IntStream.class) return IntStream.of((int[]) decodeList(values, int[].class));
        if (wanted == LongStream.class) return LongStream.of((long[]) decodeList(values, long[].class));
        if (wanted == DoubleStream.class) return DoubleStream.of((double[]) decodeList(values, double[].class));
        if (wanted.isArray() || wanted == Object.class) {
            Class<?> item = wanted.isArray() ? wanted.getComponentType() : Object.class;
            Object array = Array.newInstance(item, values.size());
            for (int place = 0; place < values.size(); place++) Array.set(array, place, decode(values.get(place), item));
            return array;
        }
        if (!mayBeSet && (Set.class.isAssignableFrom(wanted) || wanted == PriorityQueue.class)) throw new Refusal("it takes a set");
        if (wanted.getName().equals("java.awt.Point") && values.size() == 2)
            return wanted.getConstructor(int.class, int.class).newInstance(decode(values.get(0), int.class), decode(values.get(1), int.class));
        Type item = parameterOf(type, 0);
        List<Object> items = new ArrayList<>();
        for (Object value : values) items.add(decode(value, item == Object.class && value instanceof List ? wanted : item));
        if (wanted.isInstance(items)) return items;
        if (wanted == Stream.class) return items.stream();
        if (wanted == Iterator.class) return items.iterator();
        if (wanted == Set.class) return new LinkedHashSet<>(items);
        if (wanted.isAssignableFrom(TreeSet.class)) return new TreeSet<>(items);
        if (wanted.isAssignableFrom(LinkedList.class)) return new LinkedList<>(items);
        if (!Collection.class.isAssignableFrom(wanted) || wanted.isInterface()) throw new Refusal("it takes " + wanted.getSimpleName());
        Object collection = wanted.getConstructor().newInstance();
        Collection.class.getMethod("addAll", Collection.class).invoke(collection, items);
        return collection;
    }

    /** A map whose keys are lists can only be a list of pairs. */
    static StringBuilder encodeMap(Map<?, ?> map, StringBuilder json) {
        StringBuilder members = new StringBuilder();
        for (Map.Entry<?, ?> member : map.entrySet()) {
            Object key = member.getKey();
            if (key instanceof Iterable || key != null && key.getClass().isArray()) return encode(map.entrySet(), 0, json);
            encode(String.valueOf(key), 0, members.append(members.length() > 0 ? "," : ""));
            encode(member.getValue(), 0, members.append(':'));
        }
        return json.append('{').append(members).append('}');
    }

    static StringBuilder encode(Object value, int take, StringBuilder json) {
        if (value == null || value instanceof Number || value instanceof Boolean) return json.append(value);
        if (value instanceof Optional) return encode(((Optional<?>) value).orElse(null), take, json);
        if (value instanceof OptionalInt) return encode(((OptionalInt) value).stream().boxed().findAny(), take, json);
        if (value instanceof OptionalLong) return encode(((OptionalLong) value).stream().boxed().findAny(), take, json);
        if (value instanceof OptionalDouble) return encode(((OptionalDouble) value).stream().boxed().findAny(), take, json);
        if (value instanceof Map.Entry) value = Arrays.asList(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
        boolean isSet = value.getClass() == HashSet.class && !((Set<?>) value).isEmpty();
        if (value.getClass().getName().equals("java.awt.Point")) value = new int[] {((java.awt.Point) value).x, ((java.awt.Point) value).y};
        if (value instanceof Map) return encodeMap((Map<?, ?>) value, json);
        if (value instanceof Iterable) value = ((Iterable<?>) value).iterator();
        if (value instanceof BaseStream) value = ((BaseStream<?, ?>) value).iterator();
        if (value instanceof Iterator) {
            Iterator<?> items = (Iterator<?>) value;
            json.append(isSet ? '{' : '[');
            for (int count = 0; (take == 0 || count < take) && items.hasNext(); count++) encode(items.next(), 0, json.append(count > 0 ? "," : ""));
            return json.append(isSet ? '}' : ']');
        }
        if (value.getClass().isArray()) {
            json.append('[');
            for (int place = 0; place < Array.getLength(value); place++) encode(Array.get(value, place), 0, json.append(place > 0 ? "," : ""));
            return json.append(']');
        }
        json.append('"');
        for (char next : value.toString().toCharArray()) {
            if (next < 32 || next == '"' || next == '\\') json.append("\\u").append(Integer.toHexString(0x10000 | next), 1, 5);
            else json.append(next);
        }
        return json.append('"');
    }
}
