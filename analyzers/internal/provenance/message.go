package provenance

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// noteMessages fills the message that an RPC's handler takes. Generated functions with such parameters are clients.
func (s *surveyor) noteMessages(fn *ssa.Function) {
	if file := s.files.At(fn.Pos()); file == nil || file.Generated || fn.Signature.Recv() == nil {
		return
	}
	for _, param := range fn.Params[1:] {
		message := model.ConnectMessage(param.Type())
		if model.IsRPC(fn) && model.IsMessage(param.Type()) {
			message = param.Type()
		}
		if message != nil {
			s.fill(message, s.request(param.Pos(), fn.Blocks[0].Instrs[0]))
		}
	}
}

// noteMessageRules takes all the fields of messages that may have rules to be tested.
func (s *surveyor) noteMessageRules() {
	if !model.HasMessageRules(s.pass.Pkg) {
		return
	}
	for _, name := range s.pass.Pkg.Scope().Names() {
		t := s.pass.Pkg.Scope().Lookup(name).Type()
		if fields, ok := t.Underlying().(*types.Struct); ok && model.IsMessage(types.NewPointer(t)) {
			for field := range fields.Fields() {
				if carriesText(field.Type()) {
					s.markTested(ofField(t, field))
				}
			}
		}
	}
}

// fill has a request flow to each field of a type that it is decoded into. The first request to fill a type stands for all.
func (s *surveyor) fill(t types.Type, read place) {
	if s.filled[t] || model.DecodesItself(t) {
		return
	}
	s.filled[t] = true
	switch u := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		s.fill(u.Elem(), read)
	case *types.Struct:
		for i := range u.NumFields() {
			field := u.Field(i)
			if !field.Exported() && !field.Embedded() || !model.IsDecoded(reflect.StructTag(u.Tag(i))) || model.DecodesItself(field.Type()) {
				continue
			}
			for _, in := range sidesOf(field.Type()) {
				s.add(read, in.of(ofField(t, field)), nil, "")
			}
			s.fill(field.Type(), read)
		}
	}
}
