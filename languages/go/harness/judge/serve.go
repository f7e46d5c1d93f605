// Package judge turns each request into the types of a function's parameters, calls it, and
// replies; see docs/harnesses.md.
package judge

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"unsafe"
)

// A refusal says why the function does not take such arguments.
type refusal string

// The forms of the arguments, and whether the one that is being read may be a set.
var (
	forms    []string
	mayBeSet bool
)

// Only a flexible challenge reads "1+2i" as a number.
var isFlexible bool

// Serve answers requests until there are no more.
func Serve(function interface{}) {
	requests, replies := json.NewDecoder(bufio.NewReader(os.NewFile(3, ""))), os.NewFile(4, "")
	fmt.Fprintf(replies, "{\"required\":%d}\n", required(reflect.TypeOf(function)))
	for {
		var arguments []json.RawMessage
		var take, changes int
		if requests.Decode(&[]interface{}{&arguments, &forms, &take, &changes}) != nil {
			return
		}
		isFlexible = changes == 1
		fmt.Fprintf(replies, "{%s}\n", answer(reflect.ValueOf(function), arguments, take, changes == 1))
	}
}

func required(function reflect.Type) int {
	switch {
	case function.Kind() != reflect.Func:
		return 0
	case function.IsVariadic():
		return function.NumIn() - 1
	}
	return function.NumIn()
}

func answer(function reflect.Value, arguments []json.RawMessage, take int, changes bool) (reply string) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			reply = `"refused":` + quote(string(cause))
		default:
			fmt.Fprintln(os.Stderr, "panic:", cause)
			reply = `"raised":true`
		}
	}()
	var given []reflect.Value
	results := []reflect.Value{function}
	// A curried function gets its arguments in turn.
	for isFirst := true; isFirst || len(given) < len(arguments); isFirst = false {
		if len(results) != 1 || results[0].Kind() != reflect.Func {
			panic(refusal(fmt.Sprintf("the function takes %d of the %d arguments", len(given), len(arguments))))
		}
		own := decodeAll(results[0].Type(), arguments[len(given):], forms[len(given):])
		given = append(given, own...)
		results = results[0].Call(own)
	}
	if len(results) == 2 && results[1].Type().Name() == "error" {
		if !results[1].IsNil() {
			panic(results[1].Interface())
		}
		results = results[:1]
	}
	if changes {
		reply = `"arguments":` + encodeAll(given)
	} else {
		reply = `"arguments":[]`
	}
	switch {
	case len(results) == 0:
		return reply
	case results[0].Kind() == reflect.Func && !isIterator(results[0].Type()):
		return `"curried":true`
	case len(results) > 1:
		return reply + `,"data":true,"truthy":true,"returned":` + encodeAll(results)
	}
	text := encode(results[0], take)
	isTruthy := !results[0].IsZero() && text != "[]"
	return fmt.Sprintf(`%s,"data":%t,"truthy":%t,"returned":%s`, reply, results[0].Kind() != reflect.Chan && results[0].Kind() != reflect.Func, isTruthy, text)
}

// isIterator tells whether a function hands its items to another, as an iter.Seq does.
func isIterator(function reflect.Type) bool {
	if function.NumIn() != 1 || function.NumOut() != 0 || function.In(0).Kind() != reflect.Func {
		return false
	}
	yield := function.In(0)
	return yield.NumIn() == 1 && yield.NumOut() == 1 && yield.Out(0).Kind() == reflect.Bool
}

func decodeAll(function reflect.Type, arguments []json.RawMessage, forms []string) (values []reflect.Value) {
	count := required(function)
	if count > len(arguments) {
		panic(refusal(fmt.Sprintf("the function takes %d arguments, not %d", count, len(arguments))))
	}
	for place, argument := range arguments {
		if mayBeSet = forms[place] == "set"; place < count {
			values = append(values, decode(argument, function.In(place)))
		} else if function.IsVariadic() {
			values = append(values, decode(argument, function.In(count).Elem()))
		}
	}
	return values
}

// decode leaves nothing to the json package that it would respell, such as a string for a []byte.
func decode(text json.RawMessage, wanted reflect.Type) reflect.Value {
	value := reflect.New(wanted).Elem()
	kind := wanted.Kind()
	var items []json.RawMessage
	isList := text[0] == '[' && json.Unmarshal(text, &items) == nil
	var members map[string]json.RawMessage
	switch {
	case isList && len(items) == 2 && (kind == reflect.Complex64 || kind == reflect.Complex128):
		part := reflect.TypeOf(0.0)
		value.SetComplex(complex(decode(items[0], part).Float(), decode(items[1], part).Float()))
	case kind == reflect.Complex64 || kind == reflect.Complex128:
		value.SetComplex(complex(decode(text, reflect.TypeOf(0.0)).Float(), 0))
	case strings.HasSuffix(wanted.String(), "big.Rat") && !strings.ContainsAny(wanted.String(), "[") && text[0] != '"' && text[0] != 'n':
		word := string(text)
		if len(items) == 2 {
			word = string(items[0]) + "/" + string(items[1])
		}
		return decode(json.RawMessage(quote(word)), wanted)
	case kind == reflect.Struct && isList && len(items) == wanted.NumField():
		for place, item := range items {
			// This reaches fields that are not exported too.
			field := value.Field(place)
			reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem().Set(decode(item, field.Type()))
		}
	case kind == reflect.Map && isList && mayBeSet:
		value.Set(reflect.MakeMap(wanted))
		present := reflect.Zero(wanted.Elem())
		if wanted.Elem().Kind() == reflect.Bool {
			present = reflect.ValueOf(true).Convert(wanted.Elem())
		}
		for _, item := range items {
			value.SetMapIndex(decode(item, wanted.Key()), present)
		}
	case kind == reflect.Map && text[0] == '{' && json.Unmarshal(text, &members) == nil:
		value.Set(reflect.MakeMap(wanted))
		for key, item := range members {
			if wanted.Key().Kind() == reflect.String || key == "" {
				key = quote(key)
			}
			value.SetMapIndex(decode(json.RawMessage(key), wanted.Key()), decode(item, wanted.Elem()))
		}
	case kind == reflect.Chan && isList:
		channel := reflect.MakeChan(reflect.ChanOf(reflect.BothDir, wanted.Elem()), len(items))
		for _, item := range items {
			channel.Send(decode(item, wanted.Elem()))
		}
		channel.Close()
		value.Set(channel)
	case kind == reflect.Ptr && wanted.NumMethod() == 0:
		value = reflect.New(wanted.Elem())
		value.Elem().Set(decode(text, wanted.Elem()))
	case kind == reflect.Interface && isList:
		value.Set(decode(text, reflect.SliceOf(wanted)))
	case kind == reflect.Interface && !strings.ContainsAny(string(text), `".elu{`):
		value.Set(decode(text, reflect.TypeOf(0)))
	case kind == reflect.Slice && isList:
		value.Set(reflect.MakeSlice(wanted, len(items), len(items)))
		fallthrough
	case kind == reflect.Array && isList && len(items) == wanted.Len():
		for place, item := range items {
			value.Index(place).Set(decode(item, wanted.Elem()))
		}
	case kind == reflect.Slice && text[0] == '"', kind == reflect.Array, json.Unmarshal(text, value.Addr().Interface()) != nil:
		panic(refusal(fmt.Sprintf("%.40s is no %s", string(text), wanted)))
	}
	return value
}

func encodeAll(values []reflect.Value) string {
	texts := make([]string, len(values))
	for place, value := range values {
		texts[place] = encode(value, 0)
	}
	return "[" + strings.Join(texts, ",") + "]"
}

// encode writes a nil slice as an empty list, and bytes as numbers.
func encode(value reflect.Value, take int) string {
	var items []reflect.Value
	switch value.Kind() {
	case reflect.Invalid:
		return "null"
	case reflect.String:
		return quote(value.String())
	case reflect.Float32, reflect.Float64:
		if number := value.Float(); math.IsInf(number, 0) {
			return strings.TrimPrefix(fmt.Sprint(number, "inity"), "+")
		}
		return strconv.FormatFloat(value.Float(), 'f', -1, value.Type().Bits())
	case reflect.Complex64, reflect.Complex128:
		if !isFlexible {
			return encode(reflect.ValueOf([]float64{real(value.Complex()), imag(value.Complex())}), 0)
		}
		return quote(strings.Trim(strconv.FormatComplex(value.Complex(), 'f', -1, value.Type().Bits()), "()"))
	case reflect.Ptr, reflect.Interface:
		switch value.Type().String() {
		case "*big.Int", "*big.Float":
			return fmt.Sprint(value)
		case "*big.Rat":
			word := fmt.Sprint(value)
			if strings.HasSuffix(word, "/1") {
				return strings.TrimSuffix(word, "/1")
			} else if rational, ok := value.Interface().(interface{ Float64() (float64, bool) }); ok && os.Getenv("JUDGE_FRACTIONS") == "" {
				number, _ := rational.Float64()
				return encode(reflect.ValueOf(number), 0)
			}
			return quote(word)
		}
		return encode(value.Elem(), take)
	case reflect.Slice, reflect.Array:
		for place := 0; place < value.Len(); place++ {
			items = append(items, value.Index(place))
		}
	case reflect.Func:
		if !isIterator(value.Type()) {
			return "null"
		}
		value.Call([]reflect.Value{reflect.MakeFunc(value.Type().In(0), func(item []reflect.Value) []reflect.Value {
			items = append(items, item[0])
			return []reflect.Value{reflect.ValueOf(len(items) != take)}
		})})
	case reflect.Struct:
		if strings.HasPrefix(value.Type().String(), "big.") && value.CanInterface() {
			pointer := reflect.New(value.Type())
			pointer.Elem().Set(value)
			return encode(pointer, take)
		}
		for place := 0; place < value.NumField(); place++ {
			items = append(items, value.Field(place))
		}
	case reflect.Chan:
		for item, isOpen := value.Recv(); isOpen; item, isOpen = value.Recv() {
			if items = append(items, item); len(items) == take {
				break
			}
		}
	case reflect.Map:
		var members []string
		// A map to nothing is a set.
		isSet := value.Type().Elem().Size() == 0
		for _, key := range value.MapKeys() {
			if isSet {
				members = append(members, encode(key, 0))
			} else {
				members = append(members, quote(fmt.Sprint(key))+":"+encode(value.MapIndex(key), 0))
			}
		}
		if isSet && members == nil {
			return "[]"
		}
		return "{" + strings.Join(members, ",") + "}"
	default:
		return fmt.Sprint(value)
	}
	return encodeAll(items)
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}
