package poolconfig

import (
	"fmt"
	"go/constant"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/settings"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// checkValues reports settings that are wrong wherever they are set.
func checkValues(pass *rule.Pass, sites []settings.Site) {
	limits := map[ssa.Value]list.Of[settings.Site]{} // by owner
	for _, site := range sites {
		switch setting := model.SettingOf(site.Field); {
		case setting == model.Period && site.Wrong:
			pass.Report(rule.Finding{At: site.Syntax(pass), Message: fmt.Sprintf(
				"the value for %s%s is a number with no unit, so it counts nanoseconds; multiply it by one, such as time.Second", site.Field, site.Provenance())})
		case (setting == model.Minimum || setting == model.Maximum) && site.Instr != nil:
			limits[ownerOf(site.Instr)] = append(limits[ownerOf(site.Instr)], site)
		}
	}
	for _, together := range limits {
		for _, site := range together {
			if model.SettingOf(site.Field) == model.Minimum {
				checkMinimum(pass, site, together)
			}
		}
	}
}

func checkMinimum(pass *rule.Pass, minimum settings.Site, together list.Of[settings.Site]) {
	least, known := numberOf(minimum.Value)
	if !known {
		return
	}
	var most int64
	for _, other := range together {
		switch number, known := numberOf(other.Value); {
		case other.Field == minimum.Field && other.Instr != minimum.Instr && ssautil.Reaches(minimum.Instr, other.Instr):
			return
		case model.SettingOf(other.Field) != model.Maximum:
		case other.Instr.Parent() != minimum.Instr.Parent():
			return
		case other.Instr != minimum.Instr && !ssautil.Reaches(other.Instr, minimum.Instr) && !ssautil.Reaches(minimum.Instr, other.Instr):
		case !known || number >= least:
			return
		case ssautil.Dominates(other.Instr, minimum.Instr) || ssautil.Dominates(minimum.Instr, other.Instr):
			most = number
		}
	}
	if most > 0 {
		pass.Report(rule.Finding{At: minimum.Syntax(pass), Message: fmt.Sprintf(
			"%s is %d, above the MaxConns of %d, so the pool never reaches its minimum and keeps trying to; swap or change them", minimum.Field, least, most)})
	}
}

func numberOf(v ssa.Value) (int64, bool) {
	switch v := origin.Sole(v).(type) {
	case *ssa.Convert:
		return numberOf(v.X)
	case *ssa.Const:
		if v.Value != nil && v.Value.Kind() == constant.Int {
			return constant.Int64Val(v.Value)
		}
	}
	return 0, false
}

// ownerOf returns what the settings of one pool have in common: the struct that is filled, the list that an option is in, or the call.
func ownerOf(instr ssa.Instruction) ssa.Value {
	if store, ok := instr.(*ssa.Store); ok {
		if field, ok := store.Addr.(*ssa.FieldAddr); ok && origin.Sole(field.X) != nil {
			return origin.Sole(field.X)
		}
		return store.Addr
	}
	call := instr.(*ssa.Call)
	for _, use := range *call.Referrers() {
		if store, ok := use.(*ssa.Store); ok {
			if element, ok := store.Addr.(*ssa.IndexAddr); ok && (ssautil.IsFunc(store.Val.Type()) || ssautil.IsVarargs(element.X)) {
				return element.X
			}
		}
	}
	return call
}
