package reply

import "context"

func Status(err error) int {
	switch err {
	case context.DeadlineExceeded: // want `pgx may wrap context.DeadlineExceeded`
		return 504
	}
	return 500
}

func MailStatus(err error) int {
	switch err {
	case context.DeadlineExceeded:
		return 504
	}
	return 500
}
