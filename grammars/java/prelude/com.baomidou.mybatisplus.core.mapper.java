package com.baomidou.mybatisplus.core.mapper;

import java.util.List;

interface BaseMapper<T> {
  T selectById(Object id); T selectOne(Object... query); List<T> selectList(Object... query); List<T> selectByIds(Object ids); List<T> selectBatchIds(Object ids); List<T> selectByMap(Object columns);
  <P> P selectPage(P page, Object query);
}
