package wiring

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Has reports whether some package of the module has a habit.
func Has(view *moduleview.View, habit model.Habit) bool { return view.Has(string(habit)) }

// A sign is how a module shows one of its drivers.
type sign string

const (
	imports sign = "imports"
	opens   sign = "opens"
	// opensAny is the habit of opening a driver whose name is not a constant.
	opensAny model.Habit = "opens any"
)

var allDrivers = []model.SQLDriver{model.PgxDriver, model.PqDriver, model.OtherDriver}

func (s sign) of(driver model.SQLDriver) model.Habit {
	return model.Habit(fmt.Sprint(s, " driver ", driver))
}

func (s sign) in(view *moduleview.View) (drivers model.SQLDriver) {
	for _, driver := range allDrivers {
		if Has(view, s.of(driver)) {
			drivers |= driver
		}
	}
	return drivers
}

// SQLDriver returns what may be behind database/sql in a package: what the module opens, or else imports.
// A module that also has another database is told apart by the package's own imports.
func SQLDriver(view *moduleview.View, pkg *types.Package) model.SQLDriver {
	drivers := opens.in(view)
	if drivers == 0 || Has(view, opensAny) {
		drivers |= imports.in(view)
	}
	var own model.SQLDriver
	for _, imported := range pkg.Imports() {
		own |= model.DriverIn(imported.Path())
	}
	if own.IsPostgres() && drivers != model.OtherDriver {
		return drivers &^ model.OtherDriver
	}
	return drivers | own&model.OtherDriver
}

// NeverOpens reports whether a module has programs, and none of its code can open a driver.
func NeverOpens(view *moduleview.View, driver model.SQLDriver) bool {
	return len(view.Programs()) > 0 && opens.in(view)&driver == 0 && !Has(view, opensAny)
}

func (s *surveyor) noteHabits() {
	if !s.graph.Own {
		return
	}
	for _, file := range s.files {
		for _, spec := range file.Imports {
			if path, _ := strconv.Unquote(spec.Path.Value); !file.Test {
				s.noteDrivers(imports, model.DriverIn(path))
			}
		}
	}
	if slices.ContainsFunc(s.pkg.Imports(), model.IsOldPq) {
		s.out.Note(string(model.HasOldPq))
	}
	for _, fn := range s.graph.Funcs {
		if s.graph.ReachesDriver && !s.files.InTest(fn.Pos()) || ssautil.IsInit(fn) {
			for instr := range ssautil.Instructions[ssa.Instruction](fn) {
				s.out.Note(string(habitOf(instr)))
				if call, ok := instr.(*ssa.Call); ok && ssautil.Callee(call) != nil {
					s.noteDB(call, ssautil.Callee(call))
				}
			}
		}
	}
}

func (s *surveyor) noteDrivers(how sign, drivers model.SQLDriver) {
	for _, driver := range allDrivers {
		if drivers&driver != 0 {
			s.out.Note(string(how.of(driver)))
		}
	}
}

// noteDB notes how a call opens a DB, or limits one.
func (s *surveyor) noteDB(call *ssa.Call, callee *types.Func) {
	s.noteDrivers(opens, model.DriverOpenedBy(callee))
	if driver := model.DriverNameIn(call); driver != nil && model.Lookup(callee).Verb == model.Create {
		if name, known := ssautil.String(origin.Sole(driver)); known {
			s.noteDrivers(opens, model.DriverNamed(name))
		} else {
			s.out.Note(string(opensAny))
		}
	}
	if model.LimitsConnections(callee) {
		limit, isConst := model.Pick(call.Call.Args, model.Last).(*ssa.Const)
		if !isConst || limit.Int64() > 0 {
			s.out.Note(string(model.LimitsDB))
		}
		if isConst && limit.Int64() == 1 {
			s.out.Note(string(model.HasOneConn))
		}
	}
}

func habitOf(instr ssa.Instruction) model.Habit {
	switch instr := instr.(type) {
	case *ssa.Store:
		mode, isConst := instr.Val.(*ssa.Const)
		isPrepared := isConst && ssautil.IsBasic(mode.Type(), types.IsInteger) && model.IsPreparedMode(mode.Int64())
		if variable := ssautil.VariableOf(instr.Addr); variable != nil && !isPrepared {
			return model.HabitOf(variable)
		}
	case *ssa.Call:
		if callee := ssautil.Callee(instr); callee != nil {
			return model.HabitOf(callee)
		}
	case *ssa.Alloc:
		if name := ssautil.TypeName(instr.Type()); name != nil && instr.Comment == "complit" {
			return model.HabitOf(name)
		}
	}
	return ""
}
