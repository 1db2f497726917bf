package conf

import "time"

type Limits struct{ Idle time.Duration }

func (l *Limits) Normalise() { l.Idle *= time.Second }
