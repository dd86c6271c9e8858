package com.baomidou.mybatisplus.extension.service;

import java.util.*;

interface IService<T> {
  T getById(Object id); Optional<T> getOptById(Object id); T getOne(Object... query); List<T> list(Object... query); List<T> listByIds(Object ids); <P> P page(P page, Object... query);
}
