package builtin

type slice[Element any] struct{}
type table[Key any, Value any] struct{}
type channel[Element any] struct{}

type any interface{}
type comparable interface{}
type error interface{ Error() string }
type bool struct{}
type string struct{}
type int struct{}
type float64 struct{}

func append[S any](items S, more ...any) S
func min[T any](first T, others ...T) T
func max[T any](first T, others ...T) T
func len(items any) int
func cap(items any) int
func recover() any
