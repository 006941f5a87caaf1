// Package valid words the faults that every book finds in a sheet.
package valid

import "fmt"

// Within refuses a number that is out of bounds.
func Within[N ~int | ~int64 | ~float64](what string, n, least, most N) error {
	if n < least || n > most {
		return fmt.Errorf("%s must be from %v to %v, not %v", what, least, most, n)
	}
	return nil
}
