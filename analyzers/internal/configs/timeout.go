package configs

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// paramsIn looks for the timeout and the limit in the constant parts of a string, and of the arguments of any call that made it.
func paramsIn(v ssa.Value) (effects Effects) {
	var work ssautil.Worklist[ssa.Value]
	work.Push(v)
	for v := range work.Drain() {
		for text := range origin.Texts(v) {
			if strings.Contains(strings.ToLower(text.String()), model.TimeoutParam) {
				effects |= SetsTimeout
			}
			if strings.Contains(text.String(), model.LimitParam) {
				effects |= SetsLimit
			}
			for _, part := range text {
				if call, ok := part.Hole.(*ssa.Call); ok {
					work.Push(call.Call.Args...)
				} else if elements, ok := ssautil.Variadic(part.Hole); ok {
					work.Push(elements...)
				}
			}
		}
	}
	return effects
}

func timeoutSetBy(update *ssa.MapUpdate) Effects {
	switch key, known := ssautil.String(update.Key); {
	case !known || strings.EqualFold(key, model.TimeoutParam):
		return SetsTimeout
	case key == model.OptionsParam:
		return paramsIn(update.Value) & SetsTimeout
	}
	return 0
}

// timeoutInMap judges a map that replaces RuntimeParams.
func timeoutInMap(params ssa.Value) Effects {
	if _, fresh := params.(*ssa.MakeMap); !fresh {
		return SetsTimeout
	}
	var effects Effects
	for _, use := range *params.Referrers() {
		switch use := use.(type) {
		case *ssa.MapUpdate:
			effects |= timeoutSetBy(use)
		case *ssa.Store:
		default:
			effects |= SetsTimeout
		}
	}
	return effects
}
