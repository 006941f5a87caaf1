package mystara

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"quickening/rules/valid"
)

// History is a congregation's past years. It is stored as text such as
// "1000:412 1001:409", which reads and writes several times faster than arrays.
type History []Point

// MarshalText implements [encoding.TextMarshaler].
func (h History) MarshalText() ([]byte, error) {
	text := make([]byte, 0, 10*len(h))
	for i, p := range h {
		if i > 0 {
			text = append(text, ' ')
		}
		text = append(strconv.AppendInt(text, int64(p.Year()), 10), ':')
		text = strconv.AppendInt(text, int64(p.Devotion()), 10)
	}
	return text, nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (h *History) UnmarshalText(text []byte) error {
	points := string(text)
	*h = make(History, 0, strings.Count(points, ":")+1) // and room for the year to come
	for point := range strings.FieldsSeq(points) {
		left, right, _ := strings.Cut(point, ":")
		year, badYear := strconv.Atoi(left)
		devotion, badDevotion := strconv.Atoi(right)
		if err := cmp.Or(badYear, badDevotion, valid.Within("past Devotion", devotion, 0, MaxDevotion)); err != nil {
			return err
		}
		*h = append(*h, Point{year, devotion})
	}
	return nil
}

// Point is a year and the Devotion that it began with.
type Point [2]int

// Year returns the point's year.
func (p Point) Year() int { return p[0] }

// Devotion returns the point's score.
func (p Point) Devotion() int { return p[1] }

// maxHistory bounds a record's size. Past it, the older half of the history
// keeps every second point.
const maxHistory = 200

func (c *Congregation) remember() {
	if len(c.History) >= maxHistory {
		half := len(c.History) / 4
		for i := range half {
			c.History[i] = c.History[2*i]
		}
		c.History = slices.Delete(c.History, half, 2*half)
	}
	c.History = append(c.History, Point{c.Now.Year, c.Now.Opening})
}

// Course returns Devotion from the founding to the present, which stands at
// the end of the current year.
func (c *Congregation) Course() []Point {
	course := slices.Clone(c.History)
	if !c.Disbanded {
		course = append(course, Point{c.Now.Year, c.Now.Opening})
	}
	return append(course, Point{c.Now.Year + 1, c.Devotion})
}
