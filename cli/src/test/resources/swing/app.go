// Usage: app [PROFILE SHAPE]. Without arguments it is the benchmark, which only measures squares.
package main

import (
	"os"
	"runtime/pprof"
)

type shape interface{ area(scale int) int }
type square struct{ side int }
type circle struct{ radius int }

func (s *square) area(scale int) int { return s.side * s.side * scale % 1009 }
func (c *circle) area(scale int) int { return 3 * c.radius * c.radius * scale % 1013 }

//go:noinline
func total(each shape, times int) (sum int) {
	for i := 0; i < times; i++ {
		sum += each.area(i)
	}
	return sum
}

func main() {
	if len(os.Args) < 3 {
		println(total(&square{3}, 3000000))
		return
	}
	file, _ := os.Create(os.Args[1])
	pprof.StartCPUProfile(file)
	defer pprof.StopCPUProfile()
	each := map[string]shape{"square": &square{3}, "circle": &circle{2}}[os.Args[2]]
	for i := 0; i < 200; i++ {
		total(each, 1000000)
	}
}
