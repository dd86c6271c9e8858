package org.springframework.data.domain;

import java.util.*;
import java.util.function.*;
import java.util.stream.Stream;

interface Slice<T> extends Iterable<T>, org.springframework.data.util.Streamable<T> { List<T> getContent(); List<T> toList(); Stream<T> stream(); Stream<T> get(); <R> Slice<R> map(Function<T, R> change); }
interface Page<T> extends Slice<T> { <R> Page<R> map(Function<T, R> change); }
class PageImpl<T> implements Page<T> { PageImpl(List<T> content, Object... paging) {} }
