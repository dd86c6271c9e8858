package com.baomidou.mybatisplus.core.metadata;

import java.util.List;
import java.util.function.Function;

interface IPage<T> { List<T> getRecords(); <R> IPage<R> convert(Function<T, R> change); }
