// A log service on Go's standard library. Usage: logs SEED COUNT..., with one count for each job in `jobs`.
// It writes a CPU profile to $PROFILE, if that is set. Lines that start with "//+" are the edit.
package main

import (
	"bytes"
	"compress/flate"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime/pprof"
	"sort"
	"strconv"
	"strings"
)

var (
	state     uint64
	checksum  uint32
	paths     = []string{"/cart", "/checkout/pay", "/search?q=shoes", "/img/logo.png", "/api/v2/orders"}
	failure   = regexp.MustCompile(`,(/[a-z]+)[^,]*,5\d\d,`)
	packer, _ = flate.NewWriter(nil, flate.DefaultCompression)
)

func below(bound int) int {
	state = state*6364136223846793005 + 1442695040888963407
	return int(state>>33) % bound
}

func digest(text string) {
	for i := 0; i < len(text); i++ {
		checksum = checksum*31 + uint32(text[i])
	}
}

func batch() []string {
	lines := make([]string, 50+below(200))
	for i := range lines {
		status := 200
//+		if below(50) == 0 {
//+			status = 404
//+		}
		if below(20) == 0 {
			status = 500 + below(4)
		}
		lines[i] = fmt.Sprintf("10.0.%d.%d,%s,%d,%d", below(9), below(256), paths[below(len(paths))], status, below(90000))
	}
	return lines
}

func archive(lines []string) {
	var packed bytes.Buffer
	packer.Reset(&packed)
	io.WriteString(packer, strings.Join(lines, "\n"))
	packer.Close()
	size, _ := io.Copy(io.Discard, flate.NewReader(&packed))
	checksum += uint32(size)
}

func search(lines []string) {
	for _, line := range lines {
		if match := failure.FindStringSubmatch(line); match != nil {
			digest(match[1])
		}
	}
}

func index(lines []string) {
	seen := map[string]int{}
	for _, line := range lines {
		for _, field := range strings.Split(strings.ToUpper(line), ",") {
			seen[field]++
		}
	}
	checksum += uint32(len(seen))
}

func export(lines []string) {
	for _, line := range lines {
		digest(strconv.Quote(line) + strconv.FormatFloat(float64(below(1e6))/997, 'g', -1, 64))
	}
}

func rank(lines []string) {
	sort.Stable(sort.StringSlice(lines))
	sort.Slice(lines, func(a, b int) bool { return lines[a][9:] < lines[b][9:] })
	digest(lines[0])
}

func total(lines []string) {
	for range 4 {
		rows, _ := csv.NewReader(strings.NewReader(strings.Join(lines, "\n"))).ReadAll()
		for _, row := range rows {
			size, _ := strconv.ParseFloat(row[3], 64)
			checksum += uint32(size)
		}
	}
}

var jobs = []func([]string){archive, search, index, export, rank, total}

func main() {
	if name := os.Getenv("PROFILE"); name != "" {
		file, err := os.Create(name)
		if err != nil {
			panic(err)
		}
		pprof.StartCPUProfile(file)
		defer pprof.StopCPUProfile()
	}
	state, _ = strconv.ParseUint(os.Args[1], 10, 64)
	for job, count := range os.Args[2:] {
		for left, _ := strconv.Atoi(count); left > 0; left-- {
			jobs[job](batch())
		}
	}
	fmt.Println(checksum)
}
