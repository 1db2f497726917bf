package model

import (
	"go/types"
)

// An Op is what one function or method does. The zero Op is that of a function without a row.
type Op struct {
	Name    string
	Verb    Verb
	On      Kind    // of a method's receiver; 0 for a function, or behind the user's own interface
	Obtains Kind    // what the caller must end, if anything
	Lends   Kind    // what the callback gets, and need not end
	Version Version // of the driver; 0 for any other library
	Writes  bool    // it changes data, with no SQL to say so
	Guessed bool    // from its name alone, so that a body which is read outranks it
	Eager   bool    // it connects at once, unless its config says otherwise
	Handle  bool    // its result goes on working on its object, and needs no end of its own
	Wraps   bool    // its result is its object, under another type
	Several bool    // it returns a slice of what it obtains

	Transfer Transfer // what it does with strings, errors and other immutable values
	OneRow   bool     // its error may be ErrNoRows
	Signals  bool     // it keeps signals from killing the process, until its cancel func is called
	Server   Server   // how it serves

	// The roles of the arguments.
	Object   Arg // what it works on
	SQL      Arg // a statement's text; the variadic arguments are the statement's
	Callback Arg // a func that it runs or registers
	Config   Arg // what a pool is made from
	Batch    Arg // the statements that it sends
	Route    Arg // a handler that it adds to the default routes
	Key      Arg
	Value    Arg

	exchange Exchange // of a row of standard.go, or a declared one
}

// An Arg is the position of an argument. A receiver is the First. The zero Arg is none.
type Arg int8

// The positions.
const (
	First Arg = iota + 1
	Second
	Third
	Fourth
	Fifth
	Last Arg = -1
)

// Pick returns the argument at a position, or a zero value.
func Pick[T any](args []T, at Arg) (arg T) {
	i := int(at) - 1
	if at == Last {
		i = len(args) - 1
	}
	if i >= 0 && i < len(args) {
		arg = args[i]
	}
	return arg
}

// Lookup returns what a function of any library does.
func Lookup(fn *types.Func) Op {
	if op := Library(fn); op.Verb != 0 {
		return op
	}
	op, _ := Driver(fn)
	return op
}
