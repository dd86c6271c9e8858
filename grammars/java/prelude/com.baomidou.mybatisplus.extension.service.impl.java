package com.baomidou.mybatisplus.extension.service.impl;

import com.baomidou.mybatisplus.extension.service.IService;

class ServiceImpl<M, T> implements IService<T> { M baseMapper; M getBaseMapper(); }
