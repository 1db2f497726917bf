package driver

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"go/types"
	"io"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/objectpath"

	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A factSet holds the facts that a package passes on. It names objects, so it holds in any universe of types.
type factSet map[factKey]analysis.Fact

type factKey struct {
	Object string // see objectName; empty for the package itself
	Type   int    // in suite.factTypes
}

// encode gives equal bytes for equal sets.
func (set factSet) encode() (_ []byte, digests moduleview.Digests, _ error) {
	var data bytes.Buffer
	encoder := gob.NewEncoder(&data)
	for _, key := range slices.SortedFunc(maps.Keys(set), func(a, b factKey) int {
		return cmp.Or(cmp.Compare(a.Object, b.Object), cmp.Compare(a.Type, b.Type))
	}) {
		start := data.Len()
		if err := errors.Join(encoder.Encode(key), encoder.Encode(set[key])); err != nil {
			return nil, nil, err
		}
		digests.Add(moduleview.FactName(key.Object, reflect.TypeOf(set[key])), data.Bytes()[start:])
	}
	return data.Bytes(), digests, nil
}

// primeEncoding has gob number the types in a fixed order. It numbers them as
// it first meets them, and a number that varied would look like a changed fact.
func primeEncoding(factTypes []reflect.Type) error {
	encoder := gob.NewEncoder(io.Discard)
	err := encoder.Encode(factKey{})
	for _, factType := range factTypes {
		err = errors.Join(err, encoder.EncodeValue(reflect.New(factType.Elem())))
	}
	return err
}

// decode serves even for facts that this run made: the originals may hold on to
// their package's syntax, and cold and warm runs should see the same values.
func (s *suite) decode(encoded []byte) (factSet, error) {
	set, data := factSet{}, bytes.NewReader(encoded)
	for decoder := gob.NewDecoder(data); data.Len() > 0; {
		var key factKey
		if err := decoder.Decode(&key); err != nil {
			return nil, err
		}
		set[key] = reflect.New(s.factTypes[key.Type].Elem()).Interface().(analysis.Fact)
		if err := decoder.Decode(set[key]); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// objectName returns the package that answers for an object and its name
// there, or "" if no other package can refer to it.
func objectName(obj types.Object) (*types.Package, string) {
	pkg := obj.Pkg()
	if pkg == nil {
		return nil, ""
	}
	if obj.Parent() == pkg.Scope() {
		if _, isType := obj.(*types.TypeName); !isType && !obj.Exported() {
			return pkg, ""
		}
		return pkg, obj.Name()
	}
	switch obj := obj.(type) {
	case *types.Func:
		if obj.Origin() != obj || obj.Signature().Recv() == nil {
			return pkg, ""
		}
		if owner := receiverName(obj); owner != nil {
			return owner.Pkg(), owner.Name() + "." + obj.Name()
		}
	case *types.Var:
		if obj.Origin() != obj || !obj.IsField() {
			return pkg, ""
		}
	default:
		return pkg, ""
	}
	path, err := objectpath.For(obj) // slow, but only for a field or a method of an unnamed interface
	if err != nil {
		return pkg, ""
	}
	return pkg, "/" + string(path)
}

// receiverName returns the package-level type that declares a method, or nil.
func receiverName(method *types.Func) *types.TypeName {
	receiver := types.Unalias(method.Signature().Recv().Type())
	if pointer, ok := receiver.(*types.Pointer); ok {
		receiver = types.Unalias(pointer.Elem())
	}
	if named, ok := receiver.(*types.Named); ok && named.Obj().Parent() == named.Obj().Pkg().Scope() {
		return named.Obj()
	}
	return nil
}
