import { expect, onTestFinished, test } from 'vitest';
import { runTool } from '../../server/src/tools/run-tool';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const models = {
  'pier/app/models/ferry.rb': `class Ferry < ApplicationRecord
    include Moorable
    belongs_to :captain, class_name: 'Person'
    belongs_to :person, polymorphic: true
    has_many :deliveries, -> { late } # -> ?has_many, Delivery.late (inferred)
    has_many :senders, through: :deliveries
    delegate :greet, to: :captain, prefix: true # -> ?delegate, Ferry.captain, Person.greet (inferred)
    scope :idle, -> { where(idle: true) }
    before_create :christen, if: :grand? # => references Ferry.christen, references Ferry.grand?
    before_destroy :strip
    def self.tally = sum(:tons)
    def christen; end
    def strip; end
    def grand?; end
    def late; end
    def greet; end
  end`,
  'pier/app/models/concerns/moorable.rb': `module Moorable
    extend ActiveSupport::Concern
    included do
      scope :moored, -> { idle } # -> ?scope, Ferry.idle (inferred)
    end
    class_methods do
      def oldest = order(:year).first
    end
    def moor = captain.greet # -> Ferry.captain (inferred), Person.greet (inferred)
  end`,
  'pier/app/models/person.rb': 'class Person < ApplicationRecord\n def greet; end\nend',
  'pier/app/models/delivery.rb': `class Delivery < ApplicationRecord
    belongs_to :sender, class_name: 'Person'
    scope :late, -> { all }
    def sign; end
  end`,
};

test('associations, scopes, concerns, delegates and callbacks', () =>
  expectEdges({
    ...models,
    'pier/lib/use.rb': `class Plain
      def self.find(id); end
      def greet; end
    end
    ferry = Ferry.where(a: 1).moored.idle.first # -> ?where, Moorable.moored (inferred), Ferry.idle (inferred), ?first
    ferry.deliveries.late.each { |one| one.sign } # -> Ferry.deliveries (inferred), Delivery.late (inferred), ?each, Delivery.sign (inferred)
    ferry.senders.map(&:greet) # -> Ferry.senders (inferred), ?map, Person.greet (inferred)
    ferry.person.greet # -> Ferry.person (inferred), ?greet
    ferry.captain_greet # -> Ferry.captain_greet (inferred)
    Ferry.oldest.moor # -> Moorable.oldest, Moorable.moor (inferred)
    Ferry.idle.tally.idle # -> Ferry.idle, Ferry.tally (inferred), ?idle
    Ferry.idle.greet # -> Ferry.idle, ?greet
    Ferry.create! # -> ?create!, Ferry.christen (inferred)
    ferry.update(a: 1) # -> ?update
    Ferry.includes(deliveries: :sender) # => references Ferry, references Ferry.deliveries (inferred), references Delivery.sender (inferred)
    class Hail < ApplicationJob
      def perform(one, any)
        one.greet # -> Person.greet (inferred)
        any.greet # -> ?greet
      end
    end
    Hail.perform_later(ferry.captain, ferry)
    Hail.set(wait: 1).perform_later(Person.first, Person.first)
    ferry.save(validate: false) # -> ?save, Ferry.christen (inferred)
    Plain.find(1).greet # -> Plain.find, ?greet`,
  }));

test('routes, filters, jobs and mailers', () =>
  expectEdges({
    'pier/config/routes.rb': `Rails.application.routes.draw do
      get 'about' => 'ferries#about' # -> ?get, FerriesController.about (inferred)
      namespace :desk do
        resources :ferries, only: %i[show] do # -> ?resources, Desk.FerriesController.show (inferred)
          post :about, on: :member # -> ?post, Desk.FerriesController.about (inferred)
        end
      end
    end`,
    'pier/app/controllers/ferries_controller.rb': 'class FerriesController\n def about; end\n def show; end\nend',
    'pier/app/controllers/desk/ferries_controller.rb': `class Desk::FerriesController < ActionController::Base
      before_action :load, except: :index
      def index; end # -> none
      def about; end # -> Desk.FerriesController.load (inferred)
      def show # -> Desk.FerriesController.load (inferred)
        Sweep.set(wait: 1).perform_later # -> ?set, ?perform_later, Sweep.perform (inferred)
        Scrub.perform_in(5) # -> ?perform_in, Scrub.perform (inferred)
        Own.perform_async # -> Own.perform_async
        Post.with(a: 1).hello.deliver_later # -> ?with, Post.hello (inferred), ?deliver_later
      end
      private
      def load; end
    end`,
    'pier/app/jobs/all.rb': `class Sweep < ApplicationJob; def perform; end; end
      class Scrub; include Sidekiq::Worker; def perform; end; end
      class Own; def self.perform_async; end; def perform; end; end
      class Post < ActionMailer::Base; def hello; end; end`,
  }));

test("a route to an inherited action does not reach another controller's override", async () => {
  const workspace = await openWorkspace({
    'pier/config/routes.rb': 'resources :buoys',
    'pier/app/controllers/all.rb': `class Base; def show; end; end
      class BuoysController < Base; end
      class BellsController < Base; def show; end; end`,
  });
  onTestFinished(() => workspace.close());
  const callers = async (symbol: string) => (await runTool(workspace.engine, 'get_callers', { symbol })).text;
  expect(await callers('Base.show')).toContain('routes.rb:1');
  expect(await callers('BellsController.show')).not.toContain('routes.rb:1');
});

test('an edited association or callback is followed', async () => {
  const workspace = await openWorkspace({
    ...models,
    'pier/lib/use.rb': 'Hail.perform_later(Ferry.create.captain)',
    'pier/lib/hail.rb': 'class Hail\n def perform(one) = one.greet\nend',
  });
  onTestFinished(() => workspace.close());
  const key = 'pier/app/models/ferry.rb';
  for (const [from, to] of [
    ["'Person'", "'Ferry'"],
    ['before_destroy', 'before_save'],
    ['include Moorable', ''],
  ]) {
    await workspace.write({ [key]: models[key].replace(from, to) });
    expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
  }
});
