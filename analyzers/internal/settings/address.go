package settings

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/dsn"
)

// startInAddress queues the password that an instruction puts into a connection string or the environment.
func (f *finder) startInAddress(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.BinOp:
		if instr.Op == token.ADD && isPlain(instr) && !slices.ContainsFunc(*instr.Referrers(), isJoin) && hasMark(instr) {
			f.startInText(instr, origin.TextOf(instr))
		}
	case *ssa.Store:
		if addr, ok := instr.Addr.(*ssa.FieldAddr); ok && isURLField(addr, model.URLScheme) {
			if scheme, _ := ssautil.String(instr.Val); dsn.IsScheme(scheme) {
				f.startInURL(addr.X)
			}
		}
	case *ssa.Call:
		callee, args := ssautil.Callee(instr), instr.Call.Args
		switch op := model.Library(callee); {
		case op.Transfer == model.FormatsText && hasMark(model.Pick(args, op.Object)):
			f.startInText(instr, origin.TextOf(instr))
		case op.Transfer == model.SetsVariable:
			if name, _ := ssautil.String(model.Pick(args, op.Key)); model.IsPasswordVariable(name) {
				f.givePassword(instr, model.Pick(args, op.Value))
			}
		case f.calls.ReachesDriver:
			if op, _ := model.Driver(callee); op.Verb == model.Create || op.Verb == model.ParseConfig {
				f.startInURL(args...)
			}
		}
	}
}

func (f *finder) givePassword(instr ssa.Instruction, password ssa.Value) {
	f.work.Push(Handover{Instr: instr, Value: password, Field: model.PasswordField})
}

func isJoin(instr ssa.Instruction) bool {
	join, ok := instr.(*ssa.BinOp)
	return ok && join.Op == token.ADD
}

// hasMark spares most texts the spelling: it looks in a chain of + for what comes before a password.
func hasMark(v ssa.Value) bool {
	for {
		join, ok := v.(*ssa.BinOp)
		if !ok {
			text, _ := ssautil.String(v)
			return strings.Contains(text, "://") || strings.Contains(text, "password")
		}
		if _, isConst := join.Y.(*ssa.Const); isConst && hasMark(join.Y) {
			return true
		}
		v = join.X
	}
}

// startInText looks for the part of a connection string that is its password, or its user and password.
func (f *finder) startInText(instr ssa.Instruction, text origin.Text) {
	var whole strings.Builder
	parts := map[int]origin.Part{} // by offset
	for _, part := range text {
		parts[whole.Len()] = part
		if whole.WriteString(part.Constant); part.Hole != nil {
			whole.WriteString(dsn.Hole)
		}
	}
	slots, users := dsn.OwnSlots(whole.String()), dsn.Userinfo(whole.String())
	if len(slots)+len(users) == 0 || f.isDescription(instr.(ssa.Value), text) {
		return
	}
	for _, slot := range slots {
		if part, ok := parts[slot.Start]; ok && part.Hole != nil && slot.End == slot.Start+len(dsn.Hole) {
			if !saysWhetherSet(part.Hole) {
				f.givePassword(instr, part.Hole)
			}
			if strings.HasPrefix(whole.String()[slot.End:], "@") {
				f.inURLs = append(f.inURLs, Handover{Instr: instr, Value: part.Hole})
			}
		} else if ok && part.Operand != nil && dsn.Judge(whole.String()) == dsn.Password {
			f.givePassword(instr, part.Operand)
		}
	}
	for _, slot := range users {
		if scheme, _, _ := strings.Cut(whole.String(), "://"); dsn.IsScheme(scheme) && parts[slot.Start].Hole != nil {
			f.startInURL(parts[slot.Start].Hole)
		}
	}
}

// startInURL takes connection strings, their URLs or the users of those.
func (f *finder) startInURL(values ...ssa.Value) {
	trace := origin.From(values...)
	for v := range trace.Sources() {
		if call, ok := v.(*ssa.Call); ok {
			switch op := model.Library(ssautil.Callee(call)); op.Transfer {
			case model.PrintsURL:
				trace.Follow(model.Pick(call.Call.Args, op.Object))
			case model.MakesUserinfo:
				f.givePassword(call, model.Pick(call.Call.Args, op.Value))
			}
		}
		if !model.IsURL(v.Type()) || v.Referrers() == nil {
			continue
		}
		for _, use := range *v.Referrers() {
			if addr, ok := use.(*ssa.FieldAddr); ok && isURLField(addr, model.URLUser) {
				trace.Follow(ssautil.StoredIn(addr)...)
			}
		}
	}
}

func isURLField(addr *ssa.FieldAddr, name string) bool {
	return model.IsURL(addr.X.Type()) && ssautil.Field(addr).Name() == name
}
