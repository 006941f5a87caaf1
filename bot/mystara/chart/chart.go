// Package chart draws a congregation's Devotion over the years against the
// tier bands, large enough to read at the width of a phone.
package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-analyze/charts"
	"golang.org/x/text/unicode/norm"

	"quickening/bot"
	"quickening/rules/mystara"
)

// The picture's size and the edges of its plot, in pixels.
const (
	width, height = 840, 760
	left, right   = 86, 644
	top, bottom   = 124, 664
	margin        = 24
)

const (
	titleSize, labelSize = 28, 18
	labelHeight          = 23 // the least room that a band needs for its label
)

func rgb(hex uint32) charts.Color {
	return charts.Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

var (
	paper, ink, faint = rgb(0xffffff), rgb(0x1c2340), rgb(0x565d73)
	strokeRed         = rgb(0xb3121f)

	// bandColors follows mystara.Tiers, from deep blue through cream to red.
	bandColors = [len(mystara.Tiers)]uint32{
		0x9fc0e8, 0xb0cdee, 0xc0d9f2, 0xc6e3e6, 0xcfe9d6, 0xe0f0d3,
		0xf4f4d9, 0xfcecc4, 0xfbdcb2, 0xf8c8a6, 0xf2b0a0, 0xe8979a,
	}
)

// Devotion is all that one chart shows.
type Devotion struct {
	Title, Subtitle string
	Course          []mystara.Point // at least one point, in order of year
	Strokes         []mystara.Stroke
}

// canvas maps years and Devotion to pixels.
type canvas struct {
	*charts.Painter
	first, last int // years
	low, high   int // Devotion
}

// PNG draws the chart.
func (d Devotion) PNG() ([]byte, error) {
	c := newCanvas(d.Course)
	c.FilledRect(0, 0, width, height, paper, paper, 0)
	c.heading(d.Title, 54, titleSize, ink)
	c.heading(d.Subtitle, 94, labelSize, faint)
	c.bands()
	c.years()
	c.line(d.Course)
	c.strokes(d)
	return c.Bytes()
}

// newCanvas frames the course, with a tier's worth of room above and below.
func newCanvas(course []mystara.Point) canvas {
	const room = 110
	c := canvas{
		Painter: charts.NewPainter(charts.PainterOptions{Width: width, Height: height, Font: font(0, ink).Font}),
		first:   course[0].Year(), low: math.MaxInt,
	}
	c.last = max(c.first+1, course[len(course)-1].Year())
	for _, p := range course {
		c.low, c.high = min(c.low, p.Devotion()), max(c.high, p.Devotion())
	}
	c.low, c.high = max(0, c.low-room), c.high+max(room, c.high/20)
	return c
}

func font(size float64, color charts.Color) charts.FontStyle {
	return charts.FontStyle{FontSize: size, FontColor: color, Font: charts.GetFont(charts.FontFamilyNotoSans)}
}

func (c canvas) x(year int) int {
	return left + (right-left)*(min(max(year, c.first), c.last)-c.first)/(c.last-c.first)
}

func (c canvas) y(devotion int) int {
	return bottom - (bottom-top)*(min(max(devotion, c.low), c.high)-c.low)/(c.high-c.low)
}

func (c canvas) widthOf(text string, style charts.FontStyle) int {
	return c.MeasureText(text, 0, style).Width()
}

// heading writes one line without the letters that the font lacks, shrinking
// and then cutting it to fit.
func (c canvas) heading(text string, y int, size float64, color charts.Color) {
	style := font(size, color)
	letters := slices.DeleteFunc([]rune(norm.NFC.String(text)), func(r rune) bool { return style.Font.Index(r) == 0 })
	text = strings.Join(strings.Fields(string(letters)), " ")
	for text != "" && c.widthOf(text, style) > width-2*margin {
		if style.FontSize > labelSize+2 {
			style.FontSize--
			continue
		}
		letters = letters[:len(letters)-1]
		text = strings.TrimSpace(string(letters)) + "…"
	}
	c.Text(text, margin, y, 0, style)
}

func (c canvas) bands() {
	upper, labelled := top, 0
	for i, tier := range mystara.Tiers {
		lower, color := c.y(tier.Min), rgb(bandColors[i])
		if lower == upper {
			continue
		}
		c.FilledRect(left, upper, right, lower, color, paper, 1)
		if lower-upper >= labelHeight {
			c.Text(tier.Name, right+20, (upper+lower)/2+8, 0, font(labelSize, ink))
		}
		if score, style := strconv.Itoa(tier.Min), font(labelSize, faint); tier.Min >= c.low && lower-labelled >= labelHeight {
			c.Text(score, left-10-c.widthOf(score, style), lower+8, 0, style)
			labelled = lower
		}
		upper = lower
	}
}

// years marks at most five round years.
func (c canvas) years() {
	step := 1
	for i := 0; (c.last-c.first)/step > 4; i++ {
		step = step * [...]int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, 20…
	}
	for year := c.first + (step-c.first%step)%step; year <= c.last; year += step {
		x, label, style := c.x(year), bot.YearName(year), font(labelSize, faint)
		c.LineStroke([]charts.Point{{X: x, Y: bottom}, {X: x, Y: bottom + 8}}, faint, 2)
		c.Text(label, x-c.widthOf(label, style)/2, bottom+34, 0, style)
	}
}

func (c canvas) line(course []mystara.Point) {
	points := make([]charts.Point, len(course))
	for i, p := range course {
		points[i] = charts.Point{X: c.x(p.Year()), Y: c.y(p.Devotion())}
	}
	c.LineStroke(points, ink, 4)
	end := points[len(points)-1]
	c.Circle(6, end.X, end.Y, ink, ink, 1)
}

// strokes marks each Stroke at the end of its year, larger by its grade, and
// adds a key.
func (c canvas) strokes(d Devotion) {
	mark := func(x, y int, grade mystara.Grade) {
		size := 14 + 8*int(grade)
		c.FilledDiamond(x, y, size, size, strokeRed, paper, 2)
	}
	var seen [mystara.Master + 1]bool
	for _, s := range d.Strokes {
		after, _ := slices.BinarySearchFunc(d.Course, s.Year+1, func(p mystara.Point, year int) int { return p.Year() - year })
		p := d.Course[min(after, len(d.Course)-1)]
		mark(c.x(p.Year()), c.y(p.Devotion()), s.Grade)
		seen[s.Grade] = true
	}
	x, style := left, font(labelSize, ink)
	for grade := mystara.Plain; grade <= mystara.Master; grade++ {
		if seen[grade] {
			mark(x+16, height-32, grade)
			c.Text(grade.String(), x+42, height-23, 0, style)
			x += 72 + c.widthOf(grade.String(), style)
		}
	}
}
