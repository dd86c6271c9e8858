package maps

import "iter"

func All[K, V any](items map[K]V) iter.Seq2[K, V]
func Keys[K, V any](items map[K]V) iter.Seq[K]
func Values[K, V any](items map[K]V) iter.Seq[V]
func Collect[K, V any](items iter.Seq2[K, V]) map[K]V
func Clone[M any](items M) M
