import { test } from 'vitest';
import { expectDatabaseEdges } from './check';

test('Prisma', async () => {
  await expectDatabaseEdges({
    'port/prisma/schema.prisma': `model Pier {
  id Int @id
  lampCount Int @map("lamps") // db: piers.lamps
  data Json
  boats Boat[] // db: none
  @@map("piers")
}
model Boat {
  id Int @id
  lampCount Int
  pier Pier @relation(fields: [id], references: [lampCount]) // db: Boat.id, piers.lamps
}`,
    'port/a.ts': `import { Prisma, type Boat } from '@prisma/client';
function first(criteria: Prisma.BoatFindFirstArgs) {}
export async function run(prisma, api, boat: Boat) {
  const where = { OR: [{ lampCount: 1 }] }; // db: Pier.lampCount
  const pier = await prisma.pier.findFirst({ where, take: 1 }); // db: piers
  pier.boats[0].lampCount; // db: Pier.boats, Boat.lampCount
  prisma.pier.update({ where: { id: 1 }, data: { data: { lampCount: 1 } } }); // db: piers!, Pier.id, Pier.data!
  prisma.boat.findMany({ include: { pier: { select: { lampCount: true } } } }); // db: Boat, Boat.pier, Pier.lampCount
  prisma.pier.create({ data: { boats: { create: [{ lampCount: 2 }] } } }); // db: piers!, Pier.boats!, Boat.lampCount!
  prisma.boat.groupBy({ by: ['lampCount'] }); // db: Boat, Boat.lampCount
  const filter: Prisma.BoatWhereInput = { id: 1 }; // db: Boat.id
  first({ where: { lampCount: 1 } }); // db: Boat.lampCount
  prisma.$transaction((t) => t.boat.delete({ where: { id: 1 } })); // db: Boat!, Boat.id
  api.pier.create({ data: { id: 1 } }); // db: none
  return boat.lampCount; // db: Boat.lampCount
}`,
  });
});

test('Drizzle, Knex, TypeORM and Sequelize', async () => {
  await expectDatabaseEdges({
    'drizzle/schema.ts': `import { pgTable, integer } from 'drizzle-orm/pg-core';
export const tides = pgTable('tide', { highAt: integer('high_at').notNull(), low: integer() });`,
    'drizzle/a.ts': `import { tides } from './schema';
db.select().from(tides).where(eq(tides.highAt, 1)); // db: tide, tide.high_at
db.update(tides).set({ low: 1 }); // db: tide!, tide.low!
db.query.tides.findMany({ columns: { low: true } }); // db: tide, tide.low`,
    'knex/migrations/1.js': `exports.up = (knex) => knex.schema.createTable('ropes', (t) => { t.increments(); t.string('kind'); t.integer('size'); });
exports.down = (knex) => knex.schema.dropTable('ropes');`,
    'knex/migrations/2.js': `exports.up = (knex) => knex.schema.alterTable('ropes', (t) => t.renameColumn('size', 'metres'));`,
    'knex/a.js': `knex('ropes').where({ kind: 'metres' }).orderBy('id'); // db: ropes, ropes.kind, ropes.id
knex.select('r.metres').from('ropes as r').whereRaw('size > ?', [1]); // db: ropes, ropes.metres, ropes.size?
db('ropes').where('kind', 'id').update({ metres: 1 }); // db: ropes!, ropes.kind, ropes.metres!
Buffer.from('ropes'); // db: none
console.table('ropes'); // db: none`,
    'typeorm/migrations/1-start.ts': `export class Start {
  async up(queryRunner) { await queryRunner.createTable(new Table({ name: 'cranes', columns: [{ name: 'max_load' }] })); }
  async down(queryRunner) { await queryRunner.query('DROP TABLE cranes'); }
}`,
    'typeorm/a.ts': `import { Entity, Column, Repository } from 'typeorm';
@Entity('cranes') export class Crane { // db: cranes
  @Column({ name: 'max_load' }) load: number; // db: cranes.max_load
}
export async function lift(cranes: Repository<Crane>, manager, list: Crane[]) {
  const crane = await cranes.findOne({ where: { load: 1 } }); // db: cranes, Crane.load
  crane.load; // db: Crane.load
  cranes.createQueryBuilder('c').where('c.load > :min').getMany(); // db: cranes, Crane.load
  manager.findBy(Crane, { load: 1 }); // db: cranes, Crane.load
  list.find({ where: { load: 1 } }); // db: none
}`,
    'sequelize/migrations/1.js': `module.exports = { async up(queryInterface) {
  await queryInterface.createTable('Sails', { area: {} });
  await queryInterface.addColumn('Sails', 'cut_at', {});
}, down: (queryInterface) => queryInterface.removeColumn('Sails', 'area') };`,
    'sequelize/models/oar.js': `module.exports = (sequelize) => sequelize.define('Oar', { blade: {} });`,
    'sequelize/b.js': `const { Oar } = require('./models');
Oar.create({ blade: 1 }); // db: Oars!, Oars.blade!`,
    'sequelize/keel.js': `const { Sequelize } = require('sequelize');
const Keel = new Sequelize().define('Keel', { lead: {} });
module.exports = { Keel };`,
    'sequelize/c.js': `const { Keel } = require('./keel');
Keel.create({ lead: 1 }); // db: Keels!, Keels.lead!
Keel.findAll().then((keels) => keels[0].lead); // db: Keels, Keels.lead`,
    'sequelize/a.js': `import { Model } from 'sequelize';
class Sail extends Model {} // db: Sails
Sail.init({ area: {},
  cutAt: {} }, { sequelize }); // db: Sails.cut_at
const Mast = sequelize.define('Mast', { height: {} });
Sail.findAll({ where: { [Op.or]: [{ area: 1 }] }, include: [{ model: Mast, attributes: ['height'] }] }); // db: Sails, Sails.area, Masts.height
Mast.update({ height: 1 }, { where: {} }); // db: Masts!, Masts.height!
(await Sail.findByPk(1)).area; // db: Sails, Sails.area`,
  });
});

test('Django and SQLAlchemy', async () => {
  await expectDatabaseEdges({
    'site/dock/migrations/0001_initial.py': `from django.db import migrations, models
class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel(name='Quay', fields=[('size', models.IntegerField()), ('owner', models.ForeignKey('x'))]),
        migrations.CreateModel('Gull', [('age', models.IntegerField())], {'db_table': 'birds'}),
        migrations.AddField('gull', 'ring', models.IntegerField()),
        migrations.RenameField('quay', 'size', 'metres'),
        migrations.RenameModel(old_name='Quay', new_name='Wharf'),
        migrations.AddField(model_name='wharf', name='lit', field=models.BooleanField(db_column='is_lit')),
    ]`,
    'site/dock/models.py': `from django.db import models
from django import forms
class Wharf(models.Model):  # db: dock_wharf
    metres = models.IntegerField()  # db: dock_quay.metres
    owner = models.ForeignKey('x')  # db: dock_quay.owner_id
    lit = models.BooleanField(db_column='is_lit')  # db: dock_wharf.is_lit
class WharfForm(forms.Form):  # db: none
    metres = forms.IntegerField()  # db: none
def clear():
    run('select age, ring from birds')  # db: birds, birds.age, dock_gull.ring
    Wharf.objects.all().delete()  # db: dock_wharf!
    run('select size from dock_wharf')  # db: dock_wharf, dock_quay.size?`,
    'api/alembic/versions/b_start.py': `revision = 'b'
down_revision = None
def upgrade():
    op.create_table('nets', sa.Column('mesh', sa.Integer()), sa.Column('torn', sa.Boolean()))
def downgrade():
    op.drop_table('nets')`,
    'api/alembic/versions/a_later.py': `revision = 'a'
down_revision = 'b'
def upgrade():
    with op.batch_alter_table('nets') as batch:
        batch.alter_column('mesh', new_column_name='mesh_mm')
        batch.drop_column('torn')`,
    'api/models.py': `from sqlalchemy import Column, Table, select
class Net(Base):
    __tablename__ = 'nets'
    mesh = Column('mesh_mm')  # db: nets.mesh_mm
    torn: Mapped[bool]  # db: nets.torn?
hooks = Table('hooks', metadata, Column('barb'),
    Column('net', ForeignKey('nets.mesh_mm')))  # db: nets.mesh_mm
def find(session, cache: dict):
    cache.get(Net, 1)  # db: none
    session.query(Net).first()  # db: nets
    select(hooks.c.barb)  # db: hooks, hooks.barb`,
  });
});

test('ActiveRecord and Eloquent', async () => {
  await expectDatabaseEdges({
    'rails/db/migrate/1_start.rb': `class Start < ActiveRecord::Migration[7.1]
  def change
    create_table :ferries do |t|
      t.string :name, :flag
      t.references :route
      t.timestamps
    end
    create_table(:trips) { |t| t.string :name }
    reversible { |direction| direction.down { remove_column :ferries, :name } }
    rename_column :ferries, :flag, :ensign
  end
end`,
    'rails/db/schema.rb': `ActiveRecord::Schema[7.1].define do
  create_table "ferries" do |t|
    t.string "ensign" # db: ferries.ensign
  end
end`,
    'rails/app/models/ferry.rb': `class Ferry < ApplicationRecord # db: ferries
  belongs_to :route # db: ferries.route_id
  validates :name, presence: true # db: ferries.name
  def label(other)
    self.ensign = name # db: ferries.ensign!, ferries.name
    other.name # db: none
    Ferry.arel_table[:ensign] # db: ferries.ensign
  end
  def self.fast
    where(route_id: 1, trips: { name: 2 }).order("created_at desc") # db: ferries, ferries.route_id, trips.name, ferries.created_at
  end
end
class Voyage < ApplicationRecord
  self.table_name = "trips"
end
Voyage.where("name = ?", "id").update_all(name: 1) # db: trips!, trips.name, trips.name!
Ferry.find_by_ensign(1) # db: ferries, ferries.ensign
Ferry.name # db: none
Ferry.new(name: 1) # db: ferries.name!
class FerrySerializer < ActiveModel::Serializer
  attributes :id, :other # db: ferries.id
end
params.require(:ferry).permit(:ensign) # db: ferries.ensign!`,
    'laravel/database/migrations/1_start.php': `<?php
return new class extends Migration {
  function up() {
    Schema::create('tugs', function (Blueprint $table) { $table->id(); $table->string('name'); $table->integer('pull'); });
    Schema::table('tugs', fn ($table) => $table->string('name')->change()); // db: tugs, tugs.name
  }
  function down() { Schema::dropIfExists('tugs'); }
};`,
    'laravel/app/Tug.php': `<?php
use Illuminate\\Database\\Eloquent\\Model;
class Tug extends Model { // db: tugs
  protected $fillable = ['pull']; // db: tugs.pull
  function run($other) {
    new Tug(['name' => 'exists:tugs,id']); // db: tugs.name!, tugs.id
    $other->hasMany(Tug::class, 'pull'); // db: tugs.pull
    $this->pull = $other->name; // db: tugs.pull!
    Tug::where('name', 'pull')->first()->id; // db: tugs, tugs.name, tugs.id
    Tug::query()->where(function ($query) {
      $query->whereRaw('pull > 1'); // db: tugs, tugs.pull
    });
    DB::table('tugs as t')->where('t.id', 1)->update(['name' => 'id']); // db: tugs!, tugs.id, tugs.name!
  }
}`,
  });
});

test('JPA, Entity Framework, GORM and squirrel', async () => {
  await expectDatabaseEdges({
    'java/db/changelog.xml': `<databaseChangeLog><changeSet>
  <createTable tableName="sea_lock"><column name="gate_count"/><column name="canal_id"/><column name="x"/></createTable>
  <renameColumn tableName="sea_lock" oldColumnName="x" newColumnName="built"/>
  <rollback><dropTable tableName="sea_lock"/></rollback>
</changeSet></databaseChangeLog>`,
    'java/SeaLock.java': `@Entity class SeaLock { // db: sea_lock
  int gateCount; // db: sea_lock.gate_count
  @Column(name = "built") int year; // db: sea_lock.built
  @ManyToOne Canal canal; // db: sea_lock.canal_id
}
@Entity class Canal { String name; }
interface Locks extends JpaRepository<SeaLock, Long> {
  SeaLock findByGateCountGreaterThanAndCanalNameOrderByYearDesc(int a, String b); // db: sea_lock, SeaLock.gateCount, SeaLock.canal, Canal.name, SeaLock.year
  @Query("select l from SeaLock l join fetch l.canal c where c.name = :n and l.year > ?1") // db: sea_lock, SeaLock.canal, Canal.name, SeaLock.year
  SeaLock findByGateCount(); // db: none
}
class Keeper { void open(Locks locks) { locks.save(null); } } // db: sea_lock!`,
    'net/Migrations/1_Start.cs': `class Start : Migration { void Up(MigrationBuilder m) {
  m.CreateTable(name: "Barges", columns: table => new { Id = table.Column<int>() });
  m.AddColumn<int>(name: "tons", table: "Barges");
} void Down(MigrationBuilder m) { m.DropTable(name: "Barges"); } }`,
    'net/Barge.cs': `namespace Fleet { public class Barge { // db: Barges
  public int Id { get; set; } // db: Barges.Id
  public int Load { get; set; } // db: Barges.tons
} }
namespace Views { public class Barge { public int Id { get; set; } } } // db: none`,
    'net/Context.cs': `using Fleet;
class Context : DbContext {
  public DbSet<Barge> Barges { get; set; }
  void Configure(ModelBuilder b) { b.Entity<Barge>().Property(x => x.Load).HasColumnName("tons"); }
  int Total() => Barges.Count(); // db: Barges
}`,
    'go/a.go': `package a
type Dinghy struct {
  OarCount int \`gorm:"not null"\`
  Colour string \`gorm:"column:paint"\` // db: dinghies.paint
}
func run(db *gorm.DB) {
  var all []Dinghy
  db.Where("oar_count > ?", 1).Order("paint").Find(&all) // db: dinghies, dinghies.oar_count, dinghies.paint
  db.Model(&Dinghy{}).Update("paint", "oar_count") // db: dinghies!, dinghies.paint!
  sq.Select("paint").From("dinghies").Where(sq.Eq{"oar_count": 1}) // db: dinghies, dinghies.paint, dinghies.oar_count
}`,
  });
});

test("a call on a generic repository uses its model's table, and one on another generic class does not", async () => {
  await expectDatabaseEdges({
    'port/store.py': `from typing import Generic, TypeVar
from sqlalchemy import Column, Integer
from sqlalchemy.orm import DeclarativeBase
T = TypeVar('T')
class Base(DeclarativeBase): pass
class Boat(Base):
    __tablename__ = 'boats'
    id = Column(Integer, primary_key=True)
class Repository(Generic[T]):
    def find(self): pass
    def create(self): pass
class Report(Generic[T]):
    def find(self): pass
class Boats(Repository[Boat]): pass
def use(boats: Boats, report: Report[Boat]):
    boats.find()  # db: boats
    boats.create()  # db: boats!
    report.find()  # db: none`,
  });
});

test("a struct that only a query marks is GORM's model, with or without a table", async () => {
  const code = (name: string): string => `package port
import "gorm.io/gorm"
type Skiff struct {
  OarCount int // db: ${name.startsWith('skiffs') ? name : 'none'}
}
type Punt struct {
  OarCount int // db: none
}
func run(db *gorm.DB) {
  var all []Skiff
  db.Limit(1).
    Where("oar_count > ?", 1). // db: ${name}
    Find(&all)
}`;
  await expectDatabaseEdges({ 'port/skiff.go': code('Skiff.OarCount') });
  await expectDatabaseEdges({
    'port/migrations/1.sql': 'CREATE TABLE skiffs (oar_count int); CREATE TABLE punts (oar_count int);',
    'port/skiff.go': code('skiffs.oar_count'),
  });
});

test("another library's method of a session's name uses no table", async () => {
  await expectDatabaseEdges({
    'port/log.py': `from flask import g
from pandas import DataFrame
from sqlalchemy.orm import Session
class Boat(Base):
    __tablename__ = 'boats'
def run(untyped):
    boat = Boat()
    DataFrame().merge(boat)  # db: none
    Session().merge(boat)  # db: boats!
    g.store.merge(boat)  # db: boats!
    untyped.merge(boat)  # db: boats!`,
  });
});
