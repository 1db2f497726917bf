package apperr

import (
	"fmt"
)

func Wrap(err error, what string) error { return fmt.Errorf("%s: %w", what, err) }
