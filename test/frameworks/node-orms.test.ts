import { test } from 'vitest';
import { expectEdges } from '../support/markers';

test("Sequelize's queries give rows of their model", () =>
  expectEdges({
    'pier/boat.ts': `import { Model } from 'sequelize';
      import { Hull } from 'shipyard';
      class Boat extends Model { tender: Boat; sail() {} }
      class Raft extends Hull { sail() {} }
      const one = await Boat.scope('a').findOne(), all = await Boat.findAll(), [made] = await Boat.findOrCreate();
      const { rows } = await Boat.findAndCountAll(), tender = await one.$get('tender'), raft = await Raft.findOne();
      one.sail(); // -> Boat.sail (inferred)
      all.map((each) => each.sail()); // -> Boat.sail (inferred)
      made.sail(); // -> Boat.sail (inferred)
      rows[0].sail(); // -> Boat.sail (inferred)
      tender.sail(); // -> Boat.sail (inferred)
      raft.sail(); // -> ?sail`,
  }));

test("TypeORM's repositories and builders give their entity", () =>
  expectEdges({
    'pier/boat.ts': `import { DataSource, Repository } from 'typeorm';
      class Boat { sail() {} }
      declare const boats: Repository<Boat>, source: DataSource;
      const one = await boats.findOneBy({}), saved = await boats.save({}), managed = await source.manager.findOne(Boat);
      const [all] = await source.getRepository(Boat).createQueryBuilder().where('a').getManyAndCount();
      const raw = await boats.createQueryBuilder().getRawOne();
      one.sail(); // -> Boat.sail (inferred)
      saved.sail(); // -> Boat.sail (inferred)
      managed.sail(); // -> Boat.sail (inferred)
      all[0].sail(); // -> Boat.sail (inferred)
      raw.sail(); // -> ?sail`,
  }));

test("a Koa context's state has its declared type", () =>
  expectEdges({
    'pier/boat.ts': `import type { ParameterizedContext } from 'koa';
      class Boat { sail() {} }
      interface Visit extends ParameterizedContext<{ boat: Boat }> {}
      export const leave = (visit: Visit) => visit.state.boat.sail(); // -> Boat.sail (inferred)`,
  }));

test("Mongoose's documents have their schema's methods", () =>
  expectEdges({
    'pier/boat.js': `const mongoose = require('mongoose');
      const schema = new mongoose.Schema({});
      schema.methods.sail = function () { this.moor(); }; // -> schema.moor (inferred)
      schema.methods.moor = function () {};
      schema.statics.launch = function () {};
      module.exports = mongoose.model('Boat', schema);`,
    'pier/use.js': `import Boat from './boat';
      import { model } from 'mongoose';
      const one = await Boat.findById(1).populate('a').exec(), all = await model('Boat').find(), made = new Boat();
      const plain = await Boat.findOne().lean();
      Boat.launch(); // -> schema.launch (inferred)
      one.sail(); // -> schema.sail (inferred)
      all.map((each) => each.sail()); // -> schema.sail (inferred)
      made.sail(); // -> schema.sail (inferred)
      plain.sail(); // -> ?sail`,
  }));
