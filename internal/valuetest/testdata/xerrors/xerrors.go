// Package xerrors stands for a library of errors.
package xerrors

func Is(err, target error) bool { return false }

func Cause(err error) error { return err }

func Errorf(format string, args ...any) error { return nil }

func Unwrap(err error) error { return err }
